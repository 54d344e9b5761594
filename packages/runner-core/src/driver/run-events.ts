/** What each thing that an engine does means for its open run. */
import type { EngineEvent, TurnEnding } from "../engine.ts";
import { ask, openQuestion, settleBlockingQuestions, settleQuestion } from "./questions.ts";
import { logActivity, logDenial, logOperationEnd, logOperationStart, logReply, logSaid } from "./run-log.ts";
import {
  beginTurn,
  type Clocks,
  type EventOf,
  isAtWork,
  noteTaskRead,
  outdateCheck,
  parkRun,
  type RunState,
  reportEvent,
  type TurnEnded,
  unparkRun,
} from "./run-state.ts";

/** How long a run waits for a turn that an unconsumed message, or the end of live work, should start. */
const lingerMs = 30_000;
/** How long it waits for the engine to end the turn of a blocked message, so that the next run does not get that end. */
const blockedLingerMs = 5_000;
const promptsAfterOverload = 3;
const waitReasons = { overloaded: "platform_interrupt", "signed-out": "engine_auth" } as const;

/** Ends a park. It does nothing, and is false, for the tail of a turn that failed. */
const noteWorking = (run: RunState, { now }: Clocks): boolean => {
  if (run.turnExpected) beginTurn(run);
  if (run.park && !run.turnOpen) return false;
  run.log.workedAt = now;
  run.turnSeen = run.turnOpen;
  noteTaskRead(run);
  unparkRun(run);
  return true;
};

const waitAfter = (run: RunState, ending: TurnEnding): Parameters<typeof parkRun>[1] | undefined => {
  const detail = ending.outcome;
  if (ending.status === "signed-out") return { reason: "engine_auth", detail };
  if (ending.status === "usage-limit") return { reason: "engine_limit", resetsAt: ending.resetsAt, detail };
  const mayPass = ending.status === "overloaded" && run.promptable && run.overloads <= promptsAfterOverload;
  return mayPass ? { reason: "platform_interrupt", detail } : undefined;
};

export const endTurn = (run: RunState, event: TurnEnded, clocks: Clocks): void => {
  const { ending } = event;
  outdateCheck(run);
  run.turnOpen = false;
  run.turnSeen = false;
  run.turnExpected = false;
  run.turnPossible = false;
  run.lingerUntil = clocks.now + lingerMs;
  run.lastTurn = event;
  run.overloads = ending.status === "overloaded" ? run.overloads + 1 : 0;
  if (!isAtWork(run)) settleBlockingQuestions(run);
  for (const tool of event.deniedTools ?? []) logDenial(run, tool);
  const wait = waitAfter(run, ending);
  if (!run.cancelling) {
    if (wait) parkRun(run, wait, clocks);
    else unparkRun(run);
  }
  const reply = event.reply ?? (ending.status === "completed" ? ending.outcome : undefined);
  if (reply !== undefined) logReply(run, reply);
};

export const turnEnded = (ending: TurnEnding): TurnEnded => ({ type: "turn_ended", ending });

/** A hook kept one of the run's messages from the model. A turn that only its write had promised will not come. */
export const blockRun = (run: RunState, message: string, why: string, clocks: Clocks): void => {
  outdateCheck(run);
  run.unconsumed.delete(message);
  run.blocked ??= why;
  if (message === run.doubtedOpener) run.doubtedOpener = undefined;
  if (!run.turnOpen || run.turnSeen) return;
  endTurn(run, turnEnded({ status: "failed", outcome: why }), clocks);
  run.turnPossible = true;
  if (run.unconsumed.size === 0) run.lingerUntil = clocks.now + blockedLingerMs;
};

/** A run that waits for its vendor goes on waiting, and is prompted in a new session. */
const endingOfLostTurn = ({ park }: RunState, why: string): TurnEnding => {
  switch (park?.reason) {
    case "engine_auth":
      return { status: "signed-out", outcome: why };
    case "engine_limit":
      return { status: "usage-limit", outcome: why, resetsAt: park.until };
    case "platform_interrupt":
      return { status: "overloaded", outcome: why };
    case undefined:
      return { status: "failed", outcome: `The engine stopped during the run: ${why}` };
  }
};

/** `hadLiveWork` is whether sub-agents or goals went with the session. */
export const loseSession = (run: RunState, why: string, hadLiveWork: boolean, clocks: Clocks): void => {
  run.unconsumed.clear();
  run.turnPossible = false;
  if (run.turnOpen || run.turnExpected || hadLiveWork) endTurn(run, turnEnded(endingOfLostTurn(run, why)), clocks);
};

/** The engine's last sub-agent or goal has ended. */
export const endLiveWork = (run: RunState, { now }: Clocks): void => {
  if (run.turnOpen) return;
  settleBlockingQuestions(run);
  run.turnPossible = true;
  run.lingerUntil = now + lingerMs;
};

const handlers: {
  readonly [Type in EngineEvent["type"]]?: (run: RunState, event: EventOf<Type>, clocks: Clocks) => void;
} = {
  turn_started(run, { prompt }) {
    beginTurn(run);
    run.turnSeen = true;
    if (prompt !== undefined && !run.park?.prompted) unparkRun(run);
  },
  turn_ended: endTurn,
  streaming(run) {
    run.streams = true;
    reportEvent(run, { type: "started", streams: true });
  },
  live_work(run, { names }) {
    if (names.length > 0) outdateCheck(run);
  },
  activity(run, event, clocks) {
    if (noteWorking(run, clocks)) logActivity(run, event, clocks.now);
  },
  said(run, { text }, clocks) {
    if (noteWorking(run, clocks)) logSaid(run, text, clocks.now);
  },
  operation_started(run, event, clocks) {
    outdateCheck(run);
    if (noteWorking(run, clocks)) logOperationStart(run, event);
  },
  operation_ended(run, event, { now }) {
    run.log.workedAt = now;
    logOperationEnd(run, event);
  },
  question(run, event, clocks) {
    outdateCheck(run);
    noteWorking(run, clocks);
    ask(run, event);
  },
  question_settled: (run, { id }) => settleQuestion(run, id),
  limit_wait(run, { resetsAt, cause }, clocks) {
    parkRun(run, { reason: cause ? waitReasons[cause] : "engine_limit", resetsAt }, clocks);
  },
  receipt(run, { message, state }) {
    if (state === "consumed" && message === run.doubtedOpener) run.doubtedOpener = undefined;
    if (state === "accepted" || !run.unconsumed.delete(message)) return;
    const answered = run.answered.get(message);
    run.answered.delete(message);
    if (state === "dropped") {
      if (answered) openQuestion(run, answered);
      return;
    }
    outdateCheck(run);
    noteTaskRead(run);
    run.turnExpected = !run.turnOpen;
  },
};

const handle = <Type extends EngineEvent["type"]>(
  run: RunState,
  type: Type,
  event: EventOf<Type>,
  clocks: Clocks,
): void => handlers[type]?.(run, event, clocks);

export const applyEngineEvent = (run: RunState, event: EngineEvent, clocks: Clocks): void =>
  handle(run, event.type, event, clocks);
