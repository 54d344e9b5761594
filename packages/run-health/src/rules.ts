/** The verdicts on a run. Each rule has a name, and each function lists its rules as docs/verdicts.md does. */
import { signOfLifeKeys } from "./clock-steps.ts";
import { ageOf, type Evidence, gatherEvidence, isEvidence, type Observation, observe } from "./evidence.ts";
import { type Health, isClosed, isGoodProbe, isNumber, isOpen, type RunRow, readRun } from "./facts.ts";
import { type RunPolicy, withDefaults } from "./policy.ts";
import { readNow, type TimeInput } from "./time.ts";
import type { HealthReason, NeedsYouCause, RunVerdict } from "./verdict.ts";

/** A wrong time zone puts a clock out by less than this. A stamp further ahead is a wrong value. */
const longestClockErrorMs = 24 * 3_600_000;

const healthFor: Record<HealthReason, Health> = {
  closed: "ended",
  unrecognised_status: "unknown",
  unreadable_time: "unknown",
  no_stamp: "unknown",
  clock_behind: "unknown",
  queued: "waiting",
  engine_absent: "stalled",
  park_overdue: "stalled",
  parked: "waiting",
  probe_failed: "unknown",
  silent: "stalled",
  no_activity: "stalled",
  observer_gap: "unknown",
  alive: "working",
};

const futureSignsOfLife = ({ run, horizon }: Observation): ReadonlyArray<number> =>
  [run.startedAt, run.waitingSince, ...signOfLifeKeys.map((key) => run[key])]
    .filter(isNumber)
    .filter((stamp) => stamp > horizon);

/** Events are stamped by the observer, so one in the future shows that its own clock went back. A row's may be anyone's. */
const clockWentBack = ({ run, horizon }: Observation): boolean => {
  const isFolded = Boolean(run.heartbeats) || isNumber(run.lastActivityAt);
  return isFolded && isNumber(run.lastAliveAt) && run.lastAliveAt > horizon;
};

const foundAbsentTwice = (seen: Evidence): boolean => {
  const [, second] = seen.run.absences ?? [];
  return isEvidence(seen, second);
};

const parkOverdue = ({ park }: Evidence): boolean => isNumber(park?.overdueInMs) && park.overdueInMs < 0;

const lastProbeFailed = (seen: Evidence): boolean => {
  const { probe, probedAt } = seen.run;
  if (!probe || isGoodProbe(probe) || !isEvidence(seen, probedAt)) return false;
  return probedAt > seen.aliveAt && seen.silentMs > seen.policy.probeGraceMs;
};

/** A driver that sends no heartbeats has no way to show life during a long tool call. */
const silentTooLong = ({ run, policy, silentMs, operation }: Evidence): boolean => {
  const excused = operation !== null && !run.heartbeats;
  return silentMs > policy.stalledAfterMs && !excused;
};

/**
 * An operation is past the budget that it declared and its grace, and nothing has happened since that budget ran out.
 * If the run's heartbeats had stopped by then, its reports are not arriving, and the operation's end may be among them.
 */
const operationOverdue = (seen: Evidence): boolean =>
  (seen.run.operations ?? []).some(({ budgetMs, since, spentMs }) => {
    if (!isNumber(budgetMs)) return false;
    const overMs = spentMs + ageOf(seen, since) - budgetMs;
    const wasCutOff = Boolean(seen.run.heartbeats) && seen.silentMs >= overMs;
    return overMs > seen.policy.operationGraceMs && seen.quietMs >= overMs && !wasCutOff;
  });

/** A lack of activity means something only where activity was promised, or an operation owes its ending. */
const quietTooLong = (seen: Evidence): boolean => {
  const { run, policy, quietMs, operation } = seen;
  const owesActivity = Boolean(run.streams || run.operations?.length);
  return owesActivity && operation === null && (quietMs > policy.quietAfterMs || operationOverdue(seen));
};

const pastStallLimit = (seen: Evidence): boolean =>
  seen.park ? parkOverdue(seen) : silentTooLong(seen) || quietTooLong(seen);

const silentSinceGap = ({ gaps, aliveAt }: Evidence): boolean => gaps.some((gap) => gap.to > aliveAt);

/** Why a run has no evidence to be judged by. */
const reasonWithoutEvidence = (seen: Observation): HealthReason => {
  if (isClosed(seen.run.status)) return "closed";
  if (!isOpen(seen.run.status)) return "unrecognised_status";
  if (seen.run.unreadableTime) return "unreadable_time";
  if (futureSignsOfLife(seen).length > 0) return "clock_behind";
  return "no_stamp";
};

/** The first match wins. */
const reasonFrom = (seen: Evidence): HealthReason => {
  if (seen.run.status === "queued") return "queued";
  if (foundAbsentTwice(seen)) return "engine_absent";
  if (clockWentBack(seen) && pastStallLimit(seen)) return "clock_behind";
  if (parkOverdue(seen)) return "park_overdue";
  if (seen.park) return "parked";
  if (lastProbeFailed(seen)) return "probe_failed";
  if (silentTooLong(seen)) return "silent";
  if (quietTooLong(seen)) return "no_activity";
  if (silentSinceGap(seen)) return "observer_gap";
  return "alive";
};

const cancelOverdue = (seen: Evidence): boolean => ageOf(seen, seen.run.cancelRequestedAt) > seen.policy.cancelGraceMs;

const deadlineIsDistant = ({ park, policy }: Evidence): boolean =>
  isNumber(park?.until) && park.until - park.since > policy.longParkMs;

/** Each heartbeat moves the start of a park that has no dates, so only its lack of progress can show its age. */
const parkedTooLong = ({ run, park, policy, quietMs, silentMs }: Evidence): boolean => {
  if (!park) return false;
  const hasDates = park.until !== null || park.since === run.waitingSince;
  return (hasDates ? silentMs : quietMs) > policy.longParkMs;
};

const queuedTooLong = ({ run, policy, quietMs }: Evidence): boolean =>
  run.status === "queued" && quietMs > policy.longQueueMs;

const showsNothingForLong = ({ policy, quietMs, operation }: Evidence): boolean =>
  operation === null && quietMs > policy.longQuietMs;

/** The most pressing reason to tell a person, or null. */
const needsYouCause = (seen: Evidence, reason: HealthReason): NeedsYouCause | null => {
  // A gap cures nothing. If it hid a cause until the next sign of life, a person would be told of that cause twice.
  const wasWorking = reason === "alive" || reason === "observer_gap";
  if (reason === "clock_behind") return "unreadable";
  if (healthFor[reason] === "stalled") return "stalled";
  if (reason === "probe_failed" && pastStallLimit(seen)) return "unreachable";
  if (seen.park?.forPerson) return "person";
  if (cancelOverdue(seen)) return "cancel_unconfirmed";
  if (deadlineIsDistant(seen)) return "distant_deadline";
  if (parkedTooLong(seen)) return "long_park";
  if (queuedTooLong(seen)) return "long_queue";
  if (wasWorking && seen.loop) return "repeating";
  if (wasWorking && showsNothingForLong(seen)) return "long_quiet";
  return null;
};

const verdictOf = (reason: HealthReason, cause: NeedsYouCause | null, seen: Evidence | null): RunVerdict => ({
  health: healthFor[reason],
  reason,
  needsYou: cause !== null,
  needsYouBecause: cause,
  aliveAt: seen?.aliveAt ?? null,
  silentMs: seen?.silentMs ?? null,
  quietMs: seen?.quietMs ?? null,
  operation: seen?.operation ?? null,
  park: seen?.park ?? null,
  ...(seen?.loop && { loop: seen.loop }),
});

const observeRow = (run: RunRow, time: TimeInput, policy: Partial<RunPolicy> | undefined): Observation => {
  const now = readNow(time);
  return observe(readRun(run, now), now, withDefaults(policy));
};

/** Is this run working, waiting, stalled, unknown or ended, and does it need a person? Throws without a `now`. */
export const runHealth = (run: RunRow, now: TimeInput, policy?: Partial<RunPolicy>): RunVerdict => {
  const observation = observeRow(run, now, policy);
  const seen = gatherEvidence(observation);
  if (!seen) {
    const reason = reasonWithoutEvidence(observation);
    return verdictOf(reason, reason === "closed" ? null : "unreadable", null);
  }
  const reason = reasonFrom(seen);
  return verdictOf(reason, needsYouCause(seen, reason), seen);
};

/** Whether `runHealth` says `stalled`. False does not mean working: the run may be waiting, unknown or ended. */
export const isStalled = (run: RunRow, now: TimeInput, policy?: Partial<RunPolicy>): boolean =>
  runHealth(run, now, policy).health === "stalled";

/** A run that came back from one sweep is given the full time before another. */
const showedLifeLately = ({ run, policy, silentMs }: Evidence): boolean => {
  if (silentMs <= policy.sweepGraceMs) return true;
  return Boolean(run.reopened) && silentMs <= policy.sweepAfterMs;
};

const mayBeAliveByAnotherClock = (seen: Evidence): boolean =>
  clockWentBack(seen) || futureSignsOfLife(seen).some((stamp) => stamp - seen.now <= longestClockErrorMs);

const isAbandoned = ({ policy, silentMs }: Evidence, health: Health): boolean =>
  (health === "stalled" || health === "unknown") && silentMs > policy.sweepAfterMs;

/** The ending that may be inferred for an abandoned run, or null. Record it as `ended` with `inferred: true`. */
export const sweepRun = (
  run: RunRow,
  now: TimeInput,
  policy?: Partial<RunPolicy>,
): { readonly status: "cancelled" | "interrupted" } | null => {
  const seen = gatherEvidence(observeRow(run, now, policy));
  if (!seen) return null;
  const reason = reasonFrom(seen);
  if (reason === "queued" || showedLifeLately(seen) || mayBeAliveByAnotherClock(seen)) return null;
  if (cancelOverdue(seen)) return { status: "cancelled" };
  if (reason === "engine_absent" || isAbandoned(seen, healthFor[reason])) return { status: "interrupted" };
  return null;
};
