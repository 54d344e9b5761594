import { isNumber, isOpen, type RunFacts } from "./facts.ts";
import { observedMs } from "./gaps.ts";
import { parkReason, resumesByItself, waitsForPerson } from "./park.ts";
import type { RunPolicy } from "./policy.ts";
import type { OperationEvidence, ParkEvidence } from "./verdict.ts";

/** A run's facts read at one moment. The ages mean nothing while `aliveAt` is `never`. */
export interface Evidence {
  /** The latest time that a stamp can have and be evidence. */
  readonly horizon: number;
  /** `never` if no stamp is usable, or the run is not open. */
  readonly aliveAt: number;
  readonly silentMs: number;
  readonly quietMs: number;
  readonly operation: OperationEvidence | null;
  readonly park: ParkEvidence | null;
}

type Stamp = number | null | undefined;

/** Stands for a stamp that is not evidence. It loses every comparison for the newest. */
export const never = -Infinity;

/** The stamp if it is newer than `other` and not past `horizon`, else `other`. NaN fails both comparisons. */
export const newest = (horizon: number, at: Stamp, other: number): number =>
  typeof at === "number" && at > other && at <= horizon ? at : other;

/** Observed time since a stamp; 0 if it is not evidence. */
export const age = (run: RunFacts, at: Stamp, now: number, horizon: number): number =>
  isNumber(at) && at <= horizon ? observedMs(run.gaps, at, now, horizon) : 0;

const operationInBudget = (
  run: RunFacts,
  now: number,
  horizon: number,
  policy: RunPolicy,
): OperationEvidence | null => {
  let found = null;
  for (const operation of run.operations ?? []) {
    const budgetMs = operation.budgetMs ?? policy.operationBudgetMs;
    const elapsedMs = operation.spentMs + age(run, operation.since, now, horizon);
    if (operation.since <= horizon && elapsedMs <= budgetMs + policy.operationGraceMs) {
      found = { id: operation.id, name: operation.name, budgetMs, elapsedMs };
    }
  }
  return found;
};

const timeLeft = (
  run: RunFacts,
  reason: string,
  since: number,
  now: number,
  horizon: number,
  policy: RunPolicy,
): number | null => {
  if (isNumber(run.waitingUntil))
    return policy.parkGraceMs + Math.max(0, run.waitingUntil - now) - age(run, run.waitingUntil, now, horizon);
  if (waitsForPerson(reason)) return null;
  if (reason === "platform_interrupt") return policy.interruptLimitMs - age(run, since, now, horizon);
  if (reason !== "peer") return policy.parkLimitMs - age(run, since, now, horizon);
  if (newest(horizon, run.peerSince, never) === never) return policy.peerLimitMs - age(run, since, now, horizon);
  return run.peerHealth === "ended" ? policy.parkGraceMs - age(run, run.peerSince, now, horizon) : null;
};

/** A park with no usable start is counted from the last sign of life. */
const currentPark = (
  run: RunFacts,
  reason: string,
  aliveAt: number,
  now: number,
  horizon: number,
  policy: RunPolicy,
): ParkEvidence => {
  const since = isNumber(run.waitingSince) && run.waitingSince <= horizon ? run.waitingSince : aliveAt;
  return {
    reason,
    forPerson: waitsForPerson(reason),
    resumesByItself: resumesByItself(reason),
    since,
    until: isNumber(run.waitingUntil) ? run.waitingUntil : null,
    overdueInMs: timeLeft(run, reason, since, now, horizon, policy),
  };
};

/** No stamp of a run that is not open is evidence, so it makes no claim to be alive. */
export const gather = (run: RunFacts, now: number, policy: RunPolicy): Evidence => {
  const horizon = isOpen(run.status) ? now + policy.clockSkewMs : never;
  const activeAt = newest(
    horizon,
    run.lastActivityAt,
    newest(horizon, run.lastProgressAt, newest(horizon, run.startedAt, never)),
  );
  const aliveAt = newest(horizon, run.waitingSince, newest(horizon, run.lastAliveAt, activeAt));
  const reason = parkReason(run);
  const park = reason && aliveAt > never ? currentPark(run, reason, aliveAt, now, horizon, policy) : null;
  return {
    horizon,
    aliveAt,
    silentMs: observedMs(run.gaps, aliveAt, now, horizon),
    quietMs: observedMs(run.gaps, activeAt > never ? activeAt : aliveAt, now, horizon),
    operation: !park && run.operations ? operationInBudget(run, now, horizon, policy) : null,
    park,
  };
};
