/** One open run as a state machine: events and times go in, reports come out, and nothing here waits. */
import { backoffMs } from "@runwarden/delivery-resilience/plain";
import { limits, type Report } from "@runwarden/protocol";
import type { ClosedStatus, ProcessState, UnstampedRunEvent } from "@runwarden/run-health";
import { type CheckEvidence, cleanText, type Evidence } from "@runwarden/work-report/plain";
import type { CheckResult, EngineEvent } from "../engine.ts";
import type { Result } from "../spool/results.ts";

export type EventOf<Type extends EngineEvent["type"]> = Extract<EngineEvent, { type: Type }>;
export type TurnEnded = EventOf<"turn_ended">;

export interface Park {
  /** `platform_interrupt` is an overload. */
  readonly reason: "engine_limit" | "engine_auth" | "platform_interrupt";
  /** When the hub was told that the run goes on, on its clock. A limit has none unless the vendor has named a reset. */
  readonly until: number | undefined;
  /** When to prompt again, on the hub's clock. */
  readonly resumeAt: number;
  /** The turn that failed is over, so going on takes a new instruction. */
  readonly betweenTurns: boolean;
  prompted: boolean;
}

export interface OpenQuestion {
  readonly engineId: string;
  readonly report: Extract<Report, { type: "question" }>;
  /** The engine goes on meanwhile, and takes the answer as a message. */
  readonly outlastsTurn: boolean;
}

/** What the agent has said and done since the run was last opened. */
export interface Log {
  /** By id, oldest first. */
  readonly operations: Map<string, { readonly name: string; readonly command: boolean }>;
  readonly deniedTools: Set<string>;
  /** By name, the calls that failed with no exit code, which is all that some engines show of a denial. */
  readonly failedCalls: Map<string, number>;
  toolCalls: number;
  deniedCalls: number;
  commandsRun: number;
  commandsFailed: number;
  /** The last sign of work, and the last one that was reported. */
  workedAt: number;
  activityAt: number;
  progressAt: number;
  /** The next progress line. */
  unsaid?: string | undefined;
  /** When the current burst of `said` events began, and how many it has had. */
  burst: { readonly since: number; count: number };
  /** Words that came too fast for an event each, masked and joined. */
  unlogged?: string | undefined;
  /** When its processes were last looked at, and the last state that was reported. */
  lookedAt?: number;
  processes?: { readonly state: ProcessState; readonly at: number } | undefined;
}

export interface CheckUnderWay {
  readonly operation: string;
  readonly control: AbortController;
  readonly result: Promise<CheckResult>;
}

export interface Ending {
  readonly status: ClosedStatus;
  /** The cause, or the agent's replies. */
  readonly words: string;
  readonly stillRunning?: ReadonlyArray<string> | undefined;
  /** Given only when the check has decided the status. */
  readonly check?: CheckEvidence | undefined;
  /** The runner is stopping. */
  readonly cutOff?: boolean;
}

export interface RunStart {
  readonly id: string;
  /** The text that opened the run, for a session that has not had it. */
  readonly objective: string;
  instructions: number;
  knowsObjective: boolean;
  /** The run after which the engine began this one by itself. */
  readonly parent?: string | undefined;
}

export interface RunSurroundings {
  streams: boolean;
  /** Whether the runner may give the engine prompts of its own. */
  readonly promptable: boolean;
  readonly report: (report: Report) => void;
  /** What the spool has of the run, which outlasts this state. */
  readonly result: () => Result;
  readonly remember: (change: Partial<Result>) => void;
  /** The engine's sub-agents and goals. */
  readonly liveWork: () => ReadonlyArray<string>;
}

export interface RunState extends RunStart, RunSurroundings {
  /** Written messages whose receipt is due. */
  readonly unconsumed: Set<string>;
  /** By the id that the hub knows, oldest first. */
  readonly questions: Map<string, OpenQuestion>;
  /** The questions whose answers are unconsumed, by message id. */
  readonly answered: Map<string, OpenQuestion>;
  readonly log: Log;
  /** Sentences of ours that the outcome begins with. */
  readonly notes: Array<string>;
  /** Until its first message is written, the hub hears nothing of the run and it can be given up without trace. */
  announced: boolean;
  /** The message that opened it, while it may never have been written. A turn that ends may then be another's. */
  doubtedOpener?: string | undefined;
  renamedQuestions: number;
  instructionUnreported: boolean;
  turnOpen: boolean;
  /** The engine has shown the open turn, which until then only a write has promised. */
  turnSeen: boolean;
  lastTurn?: TurnEnded | undefined;
  /** A message was consumed after the turn ended, so another turn is on its way. */
  turnExpected: boolean;
  /** Live work ended between turns, and the engine may begin one to say what came of it. */
  turnPossible: boolean;
  /** Until when a turn that is due, expected or possible is waited for. */
  lingerUntil: number;
  /** Why a hook kept one of its messages from the model. */
  blocked?: string | undefined;
  park?: Park | undefined;
  failedResumes: number;
  /** Turns in a row that an overload ended. */
  overloads: number;
  cancelling: boolean;
  /** Resolves to what the work folder shows. Every call gives the same. */
  gathered?: (() => Promise<Evidence>) | undefined;
  /** That covers the part of the run before a crash too. */
  gatheredFromStart?: boolean | undefined;
  checking?: CheckUnderWay | undefined;
  lastCheck?: CheckEvidence | undefined;
  /** Decided, and reported once the evidence is in. */
  ending?: Ending | undefined;
}

export interface Clocks {
  readonly now: number;
  readonly hubNow: number;
}

const backoffs = {
  engine_limit: { firstMs: 60_000, longestMs: 30 * 60_000 },
  engine_auth: { firstMs: 15_000, longestMs: 5 * 60_000 },
  platform_interrupt: { firstMs: 30_000, longestMs: 5 * 60_000 },
} as const;

export const newRun = (start: RunStart & RunSurroundings): RunState => ({
  ...start,
  unconsumed: new Set(),
  questions: new Map(),
  answered: new Map(),
  log: {
    operations: new Map(),
    deniedTools: new Set(start.result().evidence?.deniedTools),
    failedCalls: new Map(),
    toolCalls: 0,
    deniedCalls: 0,
    commandsRun: 0,
    commandsFailed: 0,
    workedAt: -Infinity,
    activityAt: -Infinity,
    progressAt: -Infinity,
    burst: { since: -Infinity, count: 0 },
  },
  notes: [],
  announced: false,
  renamedQuestions: 0,
  instructionUnreported: false,
  turnOpen: false,
  turnSeen: false,
  turnExpected: false,
  turnPossible: false,
  lingerUntil: -Infinity,
  failedResumes: 0,
  overloads: 0,
  cancelling: false,
});

/** Words that were held back go before whatever followed them. */
export const reportUnlogged = ({ id, log, report }: RunState): void => {
  if (log.unlogged !== undefined) report({ type: "event", run: id, event: { type: "said", text: log.unlogged } });
  log.unlogged = undefined;
};

export const reportEvent = (run: RunState, event: UnstampedRunEvent): void => {
  reportUnlogged(run);
  run.report({ type: "event", run: run.id, event });
};

/** The hub takes an instruction as the end of every wait, so it is held back while a question is open. */
export const reportInstructionIfDue = (run: RunState): void => {
  if (!run.instructionUnreported || run.questions.size > 0) return;
  run.instructionUnreported = false;
  reportEvent(run, { type: "instruction", n: run.instructions });
};

const countInstruction = (run: RunState): void => {
  run.instructions += 1;
  run.instructionUnreported = true;
  reportInstructionIfDue(run);
};

/** For a hub that has lost reports, and may hold a wait that is over, or lack one that has begun. */
export const reportStateAgain = (run: RunState): void => {
  reportEvent(run, { type: "started", streams: run.streams });
  reportEvent(run, { type: "instruction", n: run.instructions });
  reportEvent(run, { type: "resumed" });
  if (run.park) {
    const { reason, until } = run.park;
    reportEvent(run, { type: "parked", reason, ...(until === undefined ? {} : { until }) });
  }
  for (const question of run.questions.values()) run.report(question.report);
};

/** The agent is at work again, or will be, so a check that is under way would say nothing about the files as it leaves them. */
export const outdateCheck = (run: RunState): void => run.checking?.control.abort();

/** A turn that starts on a parked run is an instruction only once it shows that the engine works again. */
export const beginTurn = (run: RunState): void => {
  if (!run.announced) reportEvent(run, { type: "started", streams: run.streams });
  run.announced = true;
  if (run.turnOpen) return;
  outdateCheck(run);
  run.turnOpen = true;
  run.turnExpected = false;
  run.turnPossible = false;
  if (!run.park) countInstruction(run);
};

export const isAtWork = (run: RunState): boolean => run.turnOpen || run.liveWork().length > 0;

/** The model has had the run's task, so that a new process in its conversation could go on with it. */
export const noteTaskRead = (run: RunState): void => {
  run.knowsObjective = true;
  if (run.promptable && !run.result().resumable) run.remember({ resumable: true });
};

const countFailedResumes = (run: RunState, count: number): void => {
  const limited = run.park?.reason === "engine_limit";
  if (limited && count !== run.failedResumes) run.report({ type: "resumes_failed", run: run.id, count });
  run.failedResumes = count;
};

const reportResumed = (run: RunState): void => {
  if (run.questions.size === 0) reportEvent(run, { type: "resumed" });
};

export const parkRun = (
  run: RunState,
  wait: { readonly reason: Park["reason"]; readonly resetsAt?: number; readonly detail?: string },
  { hubNow }: Clocks,
): void => {
  const { reason, resetsAt } = wait;
  if (run.park && run.park.reason !== reason) {
    countFailedResumes(run, 0);
    reportResumed(run);
  } else if (run.park?.prompted) countFailedResumes(run, run.failedResumes + 1);
  const overloaded = reason === "platform_interrupt";
  const backoff = backoffMs(overloaded ? run.overloads : run.failedResumes + 1, backoffs[reason]);
  const resetIsAhead = resetsAt !== undefined && Number.isFinite(resetsAt) && resetsAt > hubNow;
  const reset = resetIsAhead ? resetsAt : undefined;
  const promised = run.park?.reason === reason ? run.park.until : undefined;
  const resumeAt = reset ?? Math.max(promised ?? 0, hubNow + backoff);
  // The hub keeps a time until it is given another, and would call the run overdue during the backoff.
  const until = (overloaded && !run.turnOpen) || (reset ?? promised) !== undefined ? resumeAt : undefined;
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

/** The engine is really working, which ends a wait for a limit, an overload or a sign-in. */
export const unparkRun = (run: RunState): void => {
  const { park } = run;
  if (!park) return;
  countFailedResumes(run, 0);
  run.park = undefined;
  reportResumed(run);
  if (park.betweenTurns) countInstruction(run);
};

const waits: Record<Park["reason"], string> = {
  engine_auth: "the engine is signed out",
  engine_limit: "the agent is waiting out a usage limit",
  platform_interrupt: "the agent is waiting out an overload",
};

/** Why a message must not be written now. */
export const holdReason = (run: RunState, promptsItself: boolean, { hubNow }: Clocks): string | undefined => {
  if (run.cancelling) return "the run is being cancelled";
  if (run.ending) return "the run is ending";
  if (run.checking) return "the owner's check is running";
  const isBlocked = [...run.questions.values()].some(({ outlastsTurn }) => !outlastsTurn);
  if (isBlocked) return "the agent is waiting for a person's answer";
  if (!run.park) return undefined;
  const { reason, resumeAt } = run.park;
  return reason === "engine_auth" || promptsItself || hubNow < resumeAt ? waits[reason] : undefined;
};
