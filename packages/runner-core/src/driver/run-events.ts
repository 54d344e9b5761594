/** What each thing that an engine does means for its open run. */
import { cleanText } from "@runwarden/work-report/plain";
import type { EngineEvent } from "../engine.ts";
import { identifier, note } from "../wording.ts";
import {
  beginTurn,
  type Clocks,
  parkRun,
  type RunState,
  reportEvent,
  reportQuestion,
  sayIfDue,
  type TurnEnded,
  unparkRun,
} from "./run-state.ts";

type EventOf<Type extends EngineEvent["type"]> = Extract<EngineEvent, { type: Type }>;

const activityEveryMs = 2_000;
const deniedToolsKept = 100;

/** Ends a park. It does nothing, and is false, for the tail of a turn that failed. */
const noteWorking = (run: RunState): boolean => {
  if (run.turnExpected) beginTurn(run);
  if (run.park && !run.turnOpen) return false;
  run.knowsObjective = true;
  unparkRun(run);
  return true;
};

const activity = (run: RunState, fingerprint: string | undefined, now: number): void => {
  if (!noteWorking(run)) return;
  const reportedLately = Math.abs(now - run.activityAt) < activityEveryMs;
  if (reportedLately && !fingerprint) return;
  run.activityAt = now;
  reportEvent(run, fingerprint ? { type: "activity", fingerprint: identifier(fingerprint) } : { type: "activity" });
};

const settle = (run: RunState, id: string): void => {
  if (run.questions.delete(id)) reportEvent(run, { type: "resumed", id: identifier(id) });
};

/** A run shows one question's text, and a person answers what they read, so it must be that of the newest open one. */
const showNewestQuestion = (run: RunState): void => {
  const newest = [...run.questions].at(-1);
  if (newest) reportQuestion(run, ...newest);
};

const endTurn = (run: RunState, event: TurnEnded, clocks: Clocks): void => {
  const { ending } = event;
  for (const id of run.questions.keys()) settle(run, id);
  for (const tool of event.deniedTools ?? []) if (run.deniedTools.size < deniedToolsKept) run.deniedTools.add(tool);
  run.turnOpen = false;
  run.turnExpected = false;
  run.lastTurn = { ...event, at: clocks.now };
  if (run.cancelling) return;
  const detail = ending.outcome;
  if (ending.status === "signed-out") parkRun(run, { reason: "engine_auth", detail }, clocks);
  else if (ending.status !== "usage-limit") unparkRun(run);
  else parkRun(run, { reason: "engine_limit", resetsAt: ending.resetsAt, detail }, clocks);
};

const handlers: {
  readonly [Type in EngineEvent["type"]]?: (run: RunState, event: EventOf<Type>, clocks: Clocks) => void;
} = {
  turn_started(run, { prompt }) {
    beginTurn(run);
    if (prompt !== undefined && !run.park?.prompted) unparkRun(run);
  },
  turn_ended: endTurn,
  activity: (run, { fingerprint }, { now }) => activity(run, fingerprint, now),
  said(run, { text }, { now }) {
    activity(run, undefined, now);
    if (text.trim() !== "") run.unsaid = text;
    sayIfDue(run, now);
  },
  operation_started(run, { id, name, budgetMs }) {
    if (!noteWorking(run)) return;
    const budget = budgetMs !== undefined && Number.isFinite(budgetMs) && budgetMs >= 0 ? { budgetMs } : {};
    reportEvent(run, { type: "operation_started", id: identifier(id), name: cleanText(name, 200), ...budget });
  },
  operation_ended: (run, { id, name }) =>
    reportEvent(run, { type: "operation_ended", id: identifier(id), name: cleanText(name, 200) }),
  question(run, { id, text }) {
    noteWorking(run);
    run.questions.set(id, note(text));
    showNewestQuestion(run);
  },
  question_settled(run, { id }) {
    const shown = [...run.questions.keys()].at(-1) === id;
    settle(run, id);
    if (shown) showNewestQuestion(run);
  },
  limit_wait: (run, { resetsAt }, clocks) => parkRun(run, { reason: "engine_limit", resetsAt }, clocks),
  receipt(run, { message, state }) {
    if (state === "consumed" && message === run.doubtedOpener) run.doubtedOpener = undefined;
    if (state === "accepted") return;
    const wasDue = run.unconsumed.delete(message);
    if (!wasDue || state === "dropped") return;
    run.knowsObjective = true;
    run.turnExpected = !run.turnOpen;
  },
  closed(run, { why }, clocks) {
    const lostTurn = run.turnOpen || run.turnExpected;
    run.unconsumed.clear();
    if (!lostTurn) return;
    const { park } = run;
    if (park?.reason === "engine_auth") endTurn(run, turnEnded("signed-out", why), clocks);
    else if (park) {
      endTurn(
        run,
        { type: "turn_ended", ending: { status: "usage-limit", outcome: why, resetsAt: park.until } },
        clocks,
      );
    } else endTurn(run, turnEnded("failed", `The engine stopped during the run: ${why}`), clocks);
  },
};

const turnEnded = (status: "failed" | "signed-out", outcome: string): TurnEnded => ({
  type: "turn_ended",
  ending: { status, outcome },
});

const handle = <Type extends EngineEvent["type"]>(
  run: RunState,
  type: Type,
  event: EventOf<Type>,
  clocks: Clocks,
): void => handlers[type]?.(run, event, clocks);

export const applyEngineEvent = (run: RunState, event: EngineEvent, clocks: Clocks): void =>
  handle(run, event.type, event, clocks);

/** How long an ended turn waits for the next one, which an unconsumed message should start. */
const lingerMs = 30_000;

export type NextStep =
  | { readonly action: "none" | "resume" }
  | { readonly action: "wait"; readonly forMs: number }
  | { readonly action: "end"; readonly status: "completed" | "failed" | "interrupted"; readonly turn: TurnEnded };

/** A run ends when its turn has ended and none of its messages is unconsumed. */
export const nextStep = (run: RunState, { now, hubNow }: Clocks): NextStep => {
  const { lastTurn, park } = run;
  if (run.turnOpen || run.cancelling || !lastTurn) return { action: "none" };
  if (park) return hubNow >= park.resumeAt ? { action: "resume" } : { action: "wait", forMs: park.resumeAt - hubNow };
  const forMs = lastTurn.at + lingerMs - now;
  if ((run.unconsumed.size > 0 || run.turnExpected) && forMs > 0) return { action: "wait", forMs };
  const { status } = lastTurn.ending;
  return {
    action: "end",
    status: status === "completed" || status === "interrupted" ? status : "failed",
    turn: lastTurn,
  };
};
