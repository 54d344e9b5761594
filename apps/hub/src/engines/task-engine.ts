/** A host's function as an engine. */
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import type { Engine, EngineEvent, Session, Transport, TurnEnding } from "@runwarden/runner-core";
import type { OpenInbox } from "./inbox.ts";
import { type HostRun, makeHostRun, type RunHandle, settle } from "./run-handle.ts";

/** A task that has not settled within the grace after its `signal` aborts is abandoned. */
export type TaskContext = RunHandle;

/** One call is one run. What it returns is the answer, and if it throws, the run has failed. */
export type Task = (text: string, run: RunHandle) => unknown;

export interface TaskHost {
  readonly closing: AbortSignal;
  readonly openInbox: OpenInbox;
}

const abandonedFunction = "the function, which cannot be killed and was abandoned";
const askedElsewhere = { refused: "the host only observed this question, so answer it where the host asks" };

/** To the runner the whole call is one turn, however many turns of an SDK it observes. */
const withinTurn = (event: EngineEvent): EngineEvent | undefined => {
  switch (event.type) {
    case "turn_started":
      return { type: "activity" };
    case "turn_ended": {
      const { ending } = event;
      if (ending.status === "overloaded" || ending.status === "signed-out") {
        return { type: "limit_wait", cause: ending.status };
      }
      if (ending.status !== "usage-limit") return undefined;
      return { type: "limit_wait", ...(ending.resetsAt && { resetsAt: ending.resetsAt }) };
    }
    case "question":
      return { ...event, outlastsTurn: false };
    case "live_work":
    case "receipt":
    case "blocked":
    case "resumable":
    case "closed":
      return undefined;
    default:
      return event;
  }
};

const openSession = (task: Task, emit: (event: EngineEvent) => void, { closing, openInbox }: TaskHost): Session => {
  const stop = new AbortController();
  let id = "";
  let host: HostRun | undefined;
  let running: Promise<void> | undefined;

  const begin = async (text: string): Promise<void> => {
    let unpaid: TurnEnding | undefined;
    const run = makeHostRun({
      id,
      signal: stop.signal,
      emit: (event) => {
        if (event.type === "turn_ended") unpaid = event.ending.status === "cannot-pay" ? event.ending : undefined;
        const passed = withinTurn(event);
        if (passed) emit(passed);
      },
      ask: emit,
      inbox: (over) => openInbox(id, over),
    });
    host = run;
    const result = await settle(() => task(text, run.handle));
    if (!running) return;
    running = undefined;
    const { status, outcome = "Done." } = run.finish(result);
    // The runner then holds the agent's queue, each run of which would fail in the same way.
    emit({ type: "turn_ended", ending: unpaid ?? { status, outcome } });
    emit({ type: "closed", why: "the task ended" });
  };

  const send: Transport["send"] = async ({ text }) => {
    if (closing.aborted) return { result: "held", why: "the host is closing" };
    emit({ type: "turn_started" });
    running = Promise.resolve(text).then(begin);
    return { result: "consumed" };
  };

  const close: Session["close"] = async (graceMs) => {
    if (!running) return;
    stop.abort();
    const settled = new AbortController();
    const signal = AbortSignal.any([settled.signal, closing]);
    // A closing host waits only for a function that stops at once.
    const graceOver = delay(graceMs, undefined, { signal }).catch(() => nextTurn());
    await Promise.race([running, graceOver]);
    settled.abort();
    if (!running) return;
    running = undefined;
    host?.finish({ status: "rejected", reason: abandonedFunction });
    return { stillRunning: [abandonedFunction] };
  };

  return {
    transports: () => [{ tier: "in-process", confirms: () => true, send }],
    beginRun: async (run) => {
      id = run;
    },
    look: async () => (running ? "working" : "idle"),
    interrupt: async () => stop.abort(),
    answer: async (question, decision, text) =>
      host?.answer(question, { decision, ...(text !== undefined && { text }) }) || askedElsewhere,
    close,
  };
};

/** A function cannot be killed. One that outlasts its grace is abandoned, and whatever it says later is ignored. */
export const taskEngine = (task: Task, streams: boolean, host: TaskHost): Engine => ({
  name: "function",
  input: "objective",
  streams,
  open: async ({ emit }) => openSession(task, emit, host),
});
