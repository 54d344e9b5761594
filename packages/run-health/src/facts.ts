export const openStatuses = ["queued", "running"] as const;
export const closedStatuses = ["completed", "failed", "cancelled", "interrupted"] as const;
export const healths = ["working", "waiting", "stalled", "unknown", "ended"] as const;
export const probeResults = ["working", "idle", "absent", "error", "offline"] as const;

export type ClosedStatus = (typeof closedStatuses)[number];
export type RunStatus = (typeof openStatuses)[number] | ClosedStatus;
export type Health = (typeof healths)[number];
export type ProbeResult = (typeof probeResults)[number];

/** Time in which nobody was watching. */
export interface Gap {
  readonly from: number;
  readonly to: number;
}

/** An open tool call, compaction or sub-agent. It has used `spentMs` of its budget, plus the time after `since`. */
export interface Operation {
  readonly id: string;
  readonly name: string;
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
  readonly operations?: ReadonlyArray<Operation> | null;
  readonly probe?: ProbeResult | null;
  readonly probedAt?: number | null;
  /** The times of the first two `absent` probes that nothing has contradicted. */
  readonly absences?: ReadonlyArray<number> | null;
  /** Disjoint, oldest first. */
  readonly gaps?: ReadonlyArray<Gap> | null;
  readonly endedAt?: number | null;
  readonly outcome?: string | null;
  /** The ending was not reported by the run, so a sign of life undoes it. */
  readonly inferred?: boolean | null;
  readonly reopened?: boolean | null;
}

/** Facts while one event is folded into them. */
export type Draft = { -readonly [Key in keyof RunFacts]: RunFacts[Key] };

/** Whether a status is `queued` or `running`. An unrecognised one is neither open nor closed. */
export const isOpen = (status: string): status is "queued" | "running" => status === "running" || status === "queued";

export const isClosed = (status: string): boolean => closedStatuses.some((closed) => closed === status);

export const isGoodProbe = (result: RunFacts["probe"]): boolean => result === "working" || result === "idle";

export const isNumber = (value: unknown): value is number => Number.isFinite(value);
