import { age, currentPark, type Evidence, never, operationInBudget, quietMs, usable } from "./evidence.ts";
import { type HealthReason, healthByReason, quietTooLong, silentTooLong } from "./rules.ts";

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

export const cancelOverdue = (evidence: Evidence): boolean =>
  age(evidence, evidence.run.cancelRequestedAt) > evidence.policy.cancelGraceMs;

/** The most pressing cause, or null. */
export const needsYouCause = (evidence: Evidence, reason: HealthReason): NeedsYouCause | null => {
  const { run, policy } = evidence;
  const park = currentPark(evidence);
  if (reason === "closed") return null;
  if (evidence.aliveAt === never) return "unreadable";
  if (healthByReason[reason] === "stalled") return "stalled";
  if (reason === "probe_failed" && (silentTooLong(evidence) || quietTooLong(evidence))) return "unreachable";
  if (park?.forPerson) return "person";
  if (cancelOverdue(evidence)) return "cancel_unconfirmed";
  if (park) {
    if ((park.until ?? never) - park.since > policy.longParkMs) return "distant_deadline";
    // Each heartbeat moves the start of a park that has no dates, so only its lack of progress can show its age.
    const undated = park.until === null && usable(evidence, run.waitingSince) === never;
    if ((undated ? quietMs(evidence) : evidence.silentMs) > policy.longParkMs) return "long_park";
  }
  if (reason === "queued" && quietMs(evidence) > policy.longQueueMs) return "long_queue";
  if (reason !== "alive") return null;
  if ((run.repeats ?? 0) >= policy.repeatLimit) return "repeating";
  return quietMs(evidence) > policy.longQuietMs && !operationInBudget(evidence) ? "long_quiet" : null;
};
