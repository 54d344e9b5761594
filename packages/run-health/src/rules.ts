import { age, type Evidence, never, newest } from "./evidence.ts";
import { type Health, isClosed, isGoodProbe, isOpen, type RunFacts } from "./facts.ts";
import type { RunPolicy } from "./policy.ts";
import type { HealthReason, NeedsYouCause } from "./verdict.ts";

/** A driver that sends no heartbeats has no way to show life during a long tool call. */
const silentTooLong = (run: RunFacts, seen: Evidence, policy: RunPolicy): boolean =>
  seen.silentMs > policy.stalledAfterMs && (run.heartbeats || !seen.operation);

/** A lack of activity means something only where activity was promised, or an operation owes its ending. */
const quietTooLong = (run: RunFacts, seen: Evidence, policy: RunPolicy): boolean =>
  seen.quietMs > policy.quietAfterMs && !!(run.streams || run.operations?.length) && !seen.operation;

/** The rule table: the first match wins. Direct tests, unlike an array of closures, cost a few nanoseconds. */
export const matchRule = (run: RunFacts, seen: Evidence, policy: RunPolicy): readonly [Health, HealthReason] => {
  if (!isOpen(run.status)) return isClosed(run.status) ? ["ended", "closed"] : ["unknown", "unrecognised_status"];
  if (seen.aliveAt === never) return ["unknown", "no_stamp"];
  if (run.status === "queued") return ["waiting", "queued"];
  if (run.absences && newest(seen.horizon, run.absences[1], never) > never) return ["stalled", "engine_absent"];
  if (seen.park) return (seen.park.overdueInMs ?? 0) < 0 ? ["stalled", "park_overdue"] : ["waiting", "parked"];
  if (
    run.probe &&
    !isGoodProbe(run.probe) &&
    newest(seen.horizon, run.probedAt, never) > seen.aliveAt &&
    seen.silentMs > policy.probeGraceMs
  )
    return ["unknown", "probe_failed"];
  if (silentTooLong(run, seen, policy)) return ["stalled", "silent"];
  if (quietTooLong(run, seen, policy)) return ["stalled", "no_activity"];
  if (run.gaps && newest(seen.horizon, run.gaps.at(-1)?.to, never) > seen.aliveAt) return ["unknown", "observer_gap"];
  return ["working", "alive"];
};

/** The most pressing reason to tell a person, or null. */
export const needsYouCause = (run: RunFacts, seen: Evidence, policy: RunPolicy, now: number): NeedsYouCause | null => {
  const [health, reason] = matchRule(run, seen, policy);
  if (health === "ended") return null;
  if (seen.aliveAt === never) return "unreadable";
  if (health === "stalled") return "stalled";
  if (reason === "probe_failed" && (silentTooLong(run, seen, policy) || quietTooLong(run, seen, policy)))
    return "unreachable";
  if (seen.park?.forPerson) return "person";
  if (age(run, run.cancelRequestedAt, now, seen.horizon) > policy.cancelGraceMs) return "cancel_unconfirmed";
  if (seen.park && (seen.park.until ?? never) - seen.park.since > policy.longParkMs) return "distant_deadline";
  // Each heartbeat moves the start of a park that has no dates, so only its lack of progress can show its age.
  if (
    seen.park &&
    (seen.park.until === null && seen.park.since !== run.waitingSince ? seen.quietMs : seen.silentMs) >
      policy.longParkMs
  )
    return "long_park";
  if (reason === "queued" && seen.quietMs > policy.longQueueMs) return "long_queue";
  if (health === "working" && (run.repeats ?? 0) >= policy.repeatLimit) return "repeating";
  if (health === "working" && seen.quietMs > policy.longQuietMs && !seen.operation) return "long_quiet";
  return null;
};
