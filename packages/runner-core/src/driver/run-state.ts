/** One open run as a state machine: events and times go in, reports come out, and nothing here waits. */
import { backoffMs } from "@runwarden/delivery-resilience/plain";
import { limits, type Report } from "@runwarden/protocol";
import type { UnstampedRunEvent } from "@runwarden/run-health";
import { cleanText } from "@runwarden/work-report/plain";
import type { EngineEvent } from "../engine.ts";
import { identifier } from "../wording.ts";

export type TurnEnded = Extract<EngineEvent, { type: "turn_ended" }>;

export interface Park {
  readonly reason: "engine_limit" | "engine_auth";
  /** When the hub was told that the run goes on, on its clock. Never set unless the vendor has named a reset. */
  readonly until: number | undefined;
  /** When to prompt again, on the hub's clock. */
  readonly resumeAt: number;
  /** The turn that failed is over, so going on takes a new instruction. */
  readonly betweenTurns: boolean;
  prompted: boolean;
}

export interface RunState {
  readonly id: string;
  readonly streams: boolean;
  /** The text that opened the run, for a session that has not had it. */
  readonly objective: string;
  readonly report: (report: Report) => void;
  /** Written messages whose receipt is due. */
  readonly unconsumed: Set<string>;
  /** The text of each open question, by id, oldest first. */
  readonly questions: Map<string, string>;
  readonly deniedTools: Set<string>;
  /** Until its first message is written, the hub hears nothing of the run and it can be given up without trace. */
  announced: boolean;
  knowsObjective: boolean;
  /** The message that opened it, while it may never have been written. A turn that ends may then be another's. */
  doubtedOpener?: string | undefined;
  instructions: number;
  turnOpen: boolean;
  lastTurn?: (TurnEnded & { readonly at: number }) | undefined;
  /** A message was consumed after the turn ended, so another turn is on its way. */
  turnExpected: boolean;
  park?: Park | undefined;
  failedResumes: number;
  cancelling: boolean;
  activityAt: number;
  progressAt: number;
  unsaid?: string | undefined;
}

export interface Clocks {
  readonly now: number;
  readonly hubNow: number;
}

export const progressEveryMs = 2_000;
const backoffs = {
  engine_limit: { firstMs: 60_000, longestMs: 30 * 60_000 },
  engine_auth: { firstMs: 15_000, longestMs: 5 * 60_000 },
} as const;

export const newRun = (
  start: Pick<RunState, "id" | "streams" | "objective" | "report" | "instructions" | "knowsObjective">,
): RunState => ({
  ...start,
  unconsumed: new Set(),
  questions: new Map(),
  deniedTools: new Set(),
  announced: false,
  turnOpen: false,
  turnExpected: false,
  failedResumes: 0,
  cancelling: false,
  activityAt: -Infinity,
  progressAt: -Infinity,
});

export const reportEvent = (run: RunState, event: UnstampedRunEvent): void =>
  run.report({ type: "event", run: run.id, event });

const reportNextInstruction = (run: RunState): void => {
  run.instructions += 1;
  reportEvent(run, { type: "instruction", n: run.instructions });
};

export const reportQuestion = (run: RunState, id: string, detail: string): void =>
  reportEvent(run, { type: "parked", reason: "human", id: identifier(id), detail });

/** For a hub that has lost reports, and may hold a wait that is over, or lack one that has begun. */
export const reportStateAgain = (run: RunState): void => {
  reportEvent(run, { type: "started", streams: run.streams });
  reportEvent(run, { type: "instruction", n: run.instructions });
  reportEvent(run, { type: "resumed" });
  if (run.park) {
    const { reason, until } = run.park;
    reportEvent(run, { type: "parked", reason, ...(until === undefined ? {} : { until }) });
  }
  for (const [id, detail] of run.questions) reportQuestion(run, id, detail);
};

/** A turn that starts on a parked run is an instruction only once it shows that the engine works again. */
export const beginTurn = (run: RunState): void => {
  if (!run.announced) reportEvent(run, { type: "started", streams: run.streams });
  run.announced = true;
  if (run.turnOpen) return;
  run.turnOpen = true;
  run.turnExpected = false;
  if (!run.park) reportNextInstruction(run);
};

const countFailedResumes = (run: RunState, count: number): void => {
  const limited = run.park?.reason === "engine_limit";
  if (limited && count !== run.failedResumes) run.report({ type: "resumes_failed", run: run.id, count });
  run.failedResumes = count;
};

export const parkRun = (
  run: RunState,
  wait: { readonly reason: Park["reason"]; readonly resetsAt?: number; readonly detail?: string },
  { hubNow }: Clocks,
): void => {
  const { reason, resetsAt } = wait;
  if (run.park && run.park.reason !== reason) {
    countFailedResumes(run, 0);
    reportEvent(run, { type: "resumed" });
  } else if (run.park?.prompted) countFailedResumes(run, run.failedResumes + 1);
  const resetIsAhead = resetsAt !== undefined && Number.isFinite(resetsAt) && resetsAt > hubNow;
  const reset = resetIsAhead ? resetsAt : undefined;
  const promised = run.park?.reason === reason ? run.park.until : undefined;
  const resumeAt = reset ?? Math.max(promised ?? 0, hubNow + backoffMs(run.failedResumes + 1, backoffs[reason]));
  // The hub keeps a time until it is given another, and would call the run overdue during the backoff.
  const until = (reset ?? promised) === undefined ? undefined : resumeAt;
  const betweenTurns = !run.turnOpen || run.park?.betweenTurns === true;
  run.park = { reason, until, resumeAt, betweenTurns, prompted: false };
  const detail = cleanText(wait.detail ?? "", limits.progressCharacters);
  reportEvent(run, {
    type: "parked",
    reason,
    ...(until === undefined ? {} : { until }),
    ...(detail ? { detail } : {}),
  });
};

/** The engine is really working, which ends a wait for a limit or a sign-in. */
export const unparkRun = (run: RunState): void => {
  const { park } = run;
  if (!park) return;
  countFailedResumes(run, 0);
  run.park = undefined;
  if (run.questions.size === 0) reportEvent(run, { type: "resumed" });
  if (park.betweenTurns) reportNextInstruction(run);
};

export const sayIfDue = (run: RunState, now: number): void => {
  if (run.unsaid === undefined || Math.abs(now - run.progressAt) < progressEveryMs) return;
  const text = cleanText(run.unsaid, limits.progressCharacters);
  run.unsaid = undefined;
  if (text === "") return;
  run.progressAt = now;
  run.report({ type: "progress", run: run.id, text });
};

/** Why a message must not be written now. */
export const holdReason = (run: RunState, promptsItself: boolean, { hubNow }: Clocks): string | undefined => {
  if (run.cancelling) return "the run is being cancelled";
  if (run.questions.size > 0) return "the agent is waiting for a person's answer";
  if (!run.park) return undefined;
  if (run.park.reason === "engine_auth") return "the engine is signed out";
  return promptsItself || hubNow < run.park.resumeAt ? "the agent is waiting out a usage limit" : undefined;
};
