import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { inspect } from "node:util";
import type { Engine, EngineEvent, Session, Transport, TurnEnding } from "@runwarden/runner-core";

export interface TaskContext {
  /** Aborts on a cancel, and when the warden closes. A task that has not settled after the grace is abandoned. */
  readonly signal: AbortSignal;
  /** Sets the card's progress line, and counts as activity. */
  readonly progress: (text: string) => void;
}

/** One call is one run. The text that it returns is the outcome, and if it throws, the run has failed. */
export type Task = (text: string, context: TaskContext) => Promise<string | undefined> | Promise<void> | string;

/**
 * A host in JavaScript can hand over any value, and `String` would keep nothing of an object. Its strings stay whole,
 * since a cut must not come before the mask.
 */
const textOf = (value: unknown): string =>
  typeof value === "string" ? value : inspect(value, { maxStringLength: null });

const endingOf = async (task: Task, text: string, context: TaskContext): Promise<TurnEnding> => {
  try {
    return { status: "completed", outcome: textOf((await task(text, context)) ?? "Done.") };
  } catch (error) {
    const outcome = error instanceof Error ? error.message : textOf(error);
    return { status: context.signal.aborted ? "interrupted" : "failed", outcome };
  }
};

const abandonedFunction = "the function, which cannot be killed and was abandoned";

const openSession = (task: Task, emit: (event: EngineEvent) => void, hostClosing: AbortSignal): Session => {
  const stop = new AbortController();
  let running: Promise<void> | undefined;

  const progress = (text: string): void => {
    if (!running) return;
    emit({ type: "activity" });
    emit({ type: "said", text: textOf(text) });
  };

  const finish = (ending: TurnEnding): void => {
    if (!running) return;
    running = undefined;
    emit({ type: "turn_ended", ending });
    emit({ type: "closed", why: "the task ended" });
  };

  const send: Transport["send"] = async ({ text }) => {
    if (hostClosing.aborted) return { result: "held", why: "the host is closing" };
    emit({ type: "turn_started" });
    running = Promise.resolve()
      .then(() => endingOf(task, text, { signal: stop.signal, progress }))
      .then(finish);
    return { result: "consumed" };
  };

  const close: Session["close"] = async (graceMs) => {
    if (!running) return;
    stop.abort();
    const settled = new AbortController();
    const signal = AbortSignal.any([settled.signal, hostClosing]);
    // A closing host waits only for a function that stops at once.
    const graceOver = delay(graceMs, undefined, { signal }).catch(() => nextTurn());
    await Promise.race([running, graceOver]);
    settled.abort();
    if (!running) return;
    running = undefined;
    return { stillRunning: [abandonedFunction] };
  };

  return {
    transports: () => [{ tier: "in-process", confirms: () => true, send }],
    look: async () => (running ? "working" : "idle"),
    interrupt: async () => stop.abort(),
    close,
  };
};

/** A function cannot be killed. One that outlasts its grace is abandoned, and whatever it says later is ignored. */
export const taskEngine = (task: Task, hostClosing: AbortSignal): Engine => ({
  name: "function",
  input: "objective",
  streams: false,
  open: async ({ emit }) => openSession(task, emit, hostClosing),
});
