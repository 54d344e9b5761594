/** What is known of a run, and how a row of a host's table is read as that. */
import { readTime, type TimeInput } from "./time.ts";

export const closedStatuses = ["completed", "failed", "cancelled", "interrupted"] as const;
export const healths = ["working", "waiting", "stalled", "unknown", "ended"] as const;
export const probeResults = ["working", "idle", "absent", "error", "offline"] as const;
export const processStates = ["computing", "io", "waiting-for-input", "asleep", "unknown"] as const;
export const recoverySteps = ["tell_lead", "nudge", "interrupt", "restart", "stop", "resume"] as const;

export type ClosedStatus = (typeof closedStatuses)[number];
export type RunStatus = "queued" | "running" | ClosedStatus;
export type Health = (typeof healths)[number];
export type ProbeResult = (typeof probeResults)[number];
export type ProcessState = (typeof processStates)[number];
export type RecoveryStepName = (typeof recoverySteps)[number];

/** Something that the agent did. Two with one fingerprint were the same action with the same result. */
export interface Action {
  readonly fingerprint: string;
  readonly label?: string;
}

/** Time in which nobody was watching. */
export interface Gap {
  readonly from: number;
  readonly to: number;
  /** Where old gaps were joined into this one, the watched time that lay between them. */
  readonly watchedMs?: number;
}

/**
 * The stamps of the signs of life that came after one with a later time. Either they were delayed, or the clock was
 * fast when it made the later stamp. Only a verdict, which knows the time, can tell.
 */
export interface OutOfOrder {
  /** The time of the first of them. */
  readonly firstAt: number;
  readonly lastAliveAt?: number;
  readonly lastProgressAt?: number;
  readonly lastActivityAt?: number;
}

/** An open tool call, compaction or sub-agent. It has used `spentMs` of its budget, plus the time after `since`. */
export interface Operation {
  readonly id: string;
  readonly name: string;
  /** The command, or the path. */
  readonly detail?: string;
  readonly budgetMs: number | null;
  readonly since: number;
  readonly spentMs: number;
}

/**
 * What is known of a run, as plain JSON. Times are epoch milliseconds; absent, null and blank mean the same.
 * A host with its own table passes the fields up to `cancelRequestedAt`. `applyRunEvent` keeps the rest.
 */
export interface RunFacts {
  /** Any other text is accepted, and gives the verdict `unknown`. */
  readonly status: RunStatus | (string & {});
  /** While the run is queued, the time at which it was queued. */
  readonly startedAt?: number | null;
  readonly lastAliveAt?: number | null;
  /** The time of the last instruction. */
  readonly lastProgressAt?: number | null;
  readonly waitingReason?: string | null;
  readonly waitingUntil?: number | null;
  readonly waitingSince?: number | null;
  readonly cancelRequestedAt?: number | null;

  readonly waitingDetail?: string | null;
  readonly waitingPeer?: string | null;
  /** The ids of the parks that have not been resumed, oldest first. */
  readonly waitingIds?: ReadonlyArray<string> | null;
  /** The last verdict of the awaited run, and since when it has held. */
  readonly peerHealth?: Health | null;
  readonly peerSince?: number | null;
  readonly streams?: boolean | null;
  /** Whether the run ever sent a heartbeat. */
  readonly heartbeats?: boolean | null;
  /** The highest `n` of any instruction. */
  readonly instruction?: number | null;
  readonly lastActivityAt?: number | null;
  /** The last fingerprint, and how many times in a row it came. */
  readonly fingerprint?: string | null;
  readonly repeats?: number | null;
  /** The last five actions, oldest first. */
  readonly actions?: ReadonlyArray<Action> | null;
  /** For a cycle of one action, of two, and so on: how many of the newest actions keep to it. */
  readonly stretches?: ReadonlyArray<number> | null;
  /** In words, the last operation that ended or action that had a label. */
  readonly lastAction?: string | null;
  /** The last look at its processes, until the next activity. */
  readonly processes?: ProcessState | null;
  readonly processesAt?: number | null;
  /** The steps of recovery, oldest first. */
  readonly recoveries?: ReadonlyArray<RecoveryStepName> | null;
  readonly operations?: ReadonlyArray<Operation> | null;
  readonly probe?: ProbeResult | null;
  readonly probedAt?: number | null;
  /** The times of the first two `absent` probes that nothing has contradicted. */
  readonly absences?: ReadonlyArray<number> | null;
  /** Disjoint, oldest first. */
  readonly gaps?: ReadonlyArray<Gap> | null;
  readonly outOfOrder?: OutOfOrder | null;
  /** The time of the last `clock_set_back`, so that a repeat of it changes nothing. */
  readonly clockSetBackAt?: number | null;
  /** A time was given that could not be read, and no sign of life has come since. */
  readonly unreadableTime?: boolean | null;
  readonly endedAt?: number | null;
  readonly outcome?: string | null;
  /** The ending was not reported by the run, so a sign of life undoes it. */
  readonly inferred?: boolean | null;
  readonly reopened?: boolean | null;
}

/** Facts while one event is folded into them. */
export type Draft = { -readonly [Key in keyof RunFacts]: RunFacts[Key] };

/** The facts that say when something happened, by the observer's clock. */
export const stampKeys = [
  "startedAt",
  "lastAliveAt",
  "lastProgressAt",
  "lastActivityAt",
  "waitingSince",
  "cancelRequestedAt",
  "peerSince",
  "probedAt",
  "processesAt",
  "endedAt",
] as const;

const timeKeys = [...stampKeys, "waitingUntil"] as const;
type TimeKey = (typeof timeKeys)[number];

/** Facts as a host's table may hold them: each time in any form of `TimeInput`. */
export type RunRow<Facts extends RunFacts = RunFacts> = Omit<Facts, TimeKey> & {
  readonly [Key in TimeKey]?: TimeInput | null;
};

/** The row with every time in epoch milliseconds or null. One that cannot be read also sets `unreadableTime`. */
export const readRun = <Row extends RunRow>(row: Row, now: number): Omit<Row, TimeKey> & RunFacts => {
  if (needsNoReading(row, now)) return row;
  const read: Pick<Draft, TimeKey | "unreadableTime"> = {};
  for (const key of timeKeys) {
    if (row[key] === undefined) continue;
    const time = readTime(row[key], now);
    if (time === "unreadable") read.unreadableTime = true;
    read[key] = time === "unreadable" ? null : time;
  }
  return { ...row, ...read };
};

const needsNoReading = <Row extends RunRow>(row: Row, now: number): row is Row & RunFacts =>
  timeKeys.every((key) => readTime(row[key], now) === (row[key] ?? null));

/** Whether a status is `queued` or `running`. An unrecognised one is neither open nor closed. */
export const isOpen = (status: string): status is "queued" | "running" => status === "running" || status === "queued";

export const isClosed = (status: string): boolean => closedStatuses.some((closed) => closed === status);

export const isGoodProbe = (result: RunFacts["probe"]): boolean => result === "working" || result === "idle";

/** Blank when the run is not parked. */
export const parkReason = (run: RunFacts): string => run.waitingReason?.trim() ?? "";

export const waitsForPerson = (reason: string): boolean => reason === "human" || reason === "engine_auth";

export const resumesByItself = (reason: string): boolean =>
  reason === "engine_limit" || reason === "platform_interrupt";

export const isNumber = (value: unknown): value is number => Number.isFinite(value);

/** The later of a stamp that may be absent, and a time. */
export const later = (stamp: number | null | undefined, at: number): number => Math.max(stamp ?? at, at);
