import { currentPark, type Evidence, never, operationInBudget, probeFailed, quietMs, usable } from "./evidence.ts";
import { type Health, isClosed, isOpen } from "./facts.ts";
import { parkReason } from "./park.ts";

const absentTwice = (evidence: Evidence): boolean => usable(evidence, evidence.run.absences?.[1]) > never;

const parkOverdue = (evidence: Evidence): boolean => (currentPark(evidence)?.overdueInMs ?? 0) < 0;

const unreachable = (evidence: Evidence): boolean =>
  probeFailed(evidence) && evidence.silentMs > evidence.policy.probeGraceMs;

/** A driver that sends no heartbeats has no way to show life during a long tool call. */
export const silentTooLong = (evidence: Evidence): boolean =>
  evidence.silentMs > evidence.policy.stalledAfterMs && (!!evidence.run.heartbeats || !operationInBudget(evidence));

/** A lack of activity means something only where activity was promised, or an operation owes its ending. */
export const quietTooLong = (evidence: Evidence): boolean =>
  !!(evidence.run.streams || evidence.run.operations?.length) &&
  quietMs(evidence) > evidence.policy.quietAfterMs &&
  !operationInBudget(evidence);

const unseenSinceGap = ({ gaps, aliveAt }: Evidence): boolean => aliveAt < (gaps?.at(-1)?.to ?? never);

/** The rule table: the first match wins. Direct calls, unlike an array of closures, can be inlined. */
export const matchRule = (evidence: Evidence): HealthReason => {
  const { run } = evidence;
  if (!isOpen(run.status)) return isClosed(run.status) ? "closed" : "unrecognised_status";
  if (evidence.aliveAt === never) return "no_stamp";
  if (run.status === "queued") return "queued";
  if (absentTwice(evidence)) return "engine_absent";
  if (parkReason(run)) return parkOverdue(evidence) ? "park_overdue" : "parked";
  if (unreachable(evidence)) return "probe_failed";
  if (silentTooLong(evidence)) return "silent";
  if (quietTooLong(evidence)) return "no_activity";
  if (unseenSinceGap(evidence)) return "observer_gap";
  return "alive";
};

export const healthByReason = {
  closed: "ended",
  unrecognised_status: "unknown",
  no_stamp: "unknown",
  queued: "waiting",
  engine_absent: "stalled",
  park_overdue: "stalled",
  parked: "waiting",
  probe_failed: "unknown",
  silent: "stalled",
  no_activity: "stalled",
  observer_gap: "unknown",
  alive: "working",
} as const satisfies Record<string, Health>;

/** A stable word for the rule that matched. */
export type HealthReason = keyof typeof healthByReason;
