import { format } from "node:util";
import type { Engine, EngineEvent, Session, Transport, TurnEnding } from "@runwarden/runner-core";

export interface TaskContext {
  /** Aborts on a cancel, and when the warden closes. A cancelled run reads "stopping" until the task settles. */
  readonly signal: AbortSignal;
  /** Sets the card's progress line, and counts as activity. */
  readonly progress: (text: string) => void;
}

/** One call is one run. The text that it returns is the outcome, and if it throws, the run has failed. */
export type Task = (text: string, context: TaskContext) => Promise<string | undefined> | Promise<void> | string;

/** A host in JavaScript can hand over any value, and `String` would keep nothing of an object. */
const textOf = (value: unknown): string => (typeof value === "string" ? value : format("%O", value));

const endingOf = async (task: Task, text: string, context: TaskContext): Promise<TurnEnding> => {
  try {
    return { status: "completed", outcome: textOf((await task(text, context)) ?? "Done.") };
  } catch (error) {
    const outcome = error instanceof Error ? error.message : textOf(error);
    return { status: context.signal.aborted ? "interrupted" : "failed", outcome };
  }
};

const openSession = (task: Task, emit: (event: EngineEvent) => void, abandoned: AbortSignal): Session => {
  const stop = new AbortController();
  let running: Promise<void> | undefined;

  const progress = (text: string): void => {
    if (!running) return;
    emit({ type: "activity" });
    emit({ type: "said", text: textOf(text) });
  };

  const start = (text: string): Promise<void> =>
    new Promise((resolve) => {
      const finish = (ending: TurnEnding): void => {
        if (!running) return;
        running = undefined;
        abandoned.removeEventListener("abort", abandon);
        emit({ type: "turn_ended", ending });
        emit({ type: "closed", why: "the task ended" });
        resolve();
      };
      const abandon = (): void => {
        stop.abort();
        finish({ status: "interrupted", outcome: "The host closed before the task ended." });
      };
      abandoned.addEventListener("abort", abandon);
      emit({ type: "turn_started" });
      queueMicrotask(() => void endingOf(task, text, { signal: stop.signal, progress }).then(finish));
    });

  const send: Transport["send"] = async ({ text }) => {
    if (abandoned.aborted) return { result: "held", why: "the host is closing" };
    running = start(text);
    return { result: "consumed" };
  };

  return {
    transports: () => [{ tier: "in-process", confirms: () => true, send }],
    look: async () => (running ? "working" : "idle"),
    interrupt: async () => stop.abort(),
    close: async () => {
      if (running) stop.abort();
      await running;
    },
  };
};

/** A function cannot be killed, so once `abandoned` aborts, nothing waits for one that ignores its signal. */
export const taskEngine = (task: Task, abandoned: AbortSignal): Engine => ({
  name: "function",
  input: "objective",
  streams: false,
  open: async ({ emit }) => openSession(task, emit, abandoned),
});
