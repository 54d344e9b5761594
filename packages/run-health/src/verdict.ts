import type { Action, Health } from "./facts.ts";

/** A stable word for the rule that matched. */
export type HealthReason =
  | "closed"
  | "unrecognised_status"
  | "unreadable_time"
  | "no_stamp"
  | "clock_behind"
  | "queued"
  | "engine_absent"
  | "park_overdue"
  | "parked"
  | "probe_failed"
  | "silent"
  | "no_activity"
  | "observer_gap"
  | "alive";

/** A stable word for why a run needs a person. */
export type NeedsYouCause =
  | "stalled"
  | "unreadable"
  | "unreachable"
  | "person"
  | "cancel_unconfirmed"
  | "distant_deadline"
  | "long_park"
  | "long_queue"
  | "repeating"
  | "long_quiet";

/** The operation that excuses a run's silence. */
export interface OperationEvidence {
  readonly id: string;
  readonly name: string;
  /** The command, or the path. */
  readonly detail?: string;
  /** Not counting observer gaps and parks. */
  readonly elapsedMs: number;
  readonly budgetMs: number;
}

/** A cycle of actions, oldest first, that has come `times` times in a row. */
export interface LoopEvidence {
  readonly actions: ReadonlyArray<Action>;
  readonly times: number;
}

export interface ParkEvidence {
  readonly reason: string;
  readonly forPerson: boolean;
  /** Whether `until` is when the run goes on, rather than when it gives up. */
  readonly resumesByItself: boolean;
  readonly since: number;
  readonly until: number | null;
  /** Observed time left before the park is a stall: negative once it is one, null if there is no limit. */
  readonly overdueInMs: number | null;
}

/** A verdict and its evidence. Ages leave out observer gaps. A closed or unreadable run has no evidence. */
export interface RunVerdict {
  readonly health: Health;
  readonly reason: HealthReason;
  readonly needsYou: boolean;
  readonly needsYouBecause: NeedsYouCause | null;
  /** The time of the last sign of life. */
  readonly aliveAt: number | null;
  /** The age of the last sign of life. */
  readonly silentMs: number | null;
  /** The age of the last activity or progress, or else of the start. For a queued run, its time in the queue. */
  readonly quietMs: number | null;
  /** The newest operation within its budget. Null while the run is parked. */
  readonly operation: OperationEvidence | null;
  readonly park: ParkEvidence | null;
  /** The cycle that it is in, once that has come `repeatLimit` times. */
  readonly loop?: LoopEvidence;
}
