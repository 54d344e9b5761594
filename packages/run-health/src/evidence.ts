import { isGoodProbe, isNumber, isOpen, type Operation, type RunFacts } from "./facts.ts";
import { observedMs } from "./gaps.ts";
import { parkReason, resumesByItself, waitsForPerson } from "./park.ts";
import { type RunPolicy, withDefaults } from "./policy.ts";

/** A run's facts read at one moment: what every rule starts from. */
export interface Evidence {
  readonly run: RunFacts;
  readonly now: number;
  readonly policy: RunPolicy;
  readonly gaps: RunFacts["gaps"];
  /** `never` if no stamp is usable, or the run is not open. */
  readonly aliveAt: number;
  /** Observed time since the last sign of life. */
  readonly silentMs: number;
}

/** The operation that excuses a run's silence. */
export interface OperationEvidence {
  readonly id: string;
  readonly name: string;
  /** Not counting observer gaps and parks. */
  readonly elapsedMs: number;
  readonly budgetMs: number;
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

/** Stands for a stamp that is not evidence. It loses every comparison for the newest. */
export const never = -Infinity;

const upTo = (horizon: number, at: number | null | undefined): number => (isNumber(at) && at <= horizon ? at : never);

export const usable = ({ now, policy }: Evidence, at: number | null | undefined): number =>
  upTo(now + policy.clockSkewMs, at);

/** Observed time since a stamp; 0 if it is not evidence. */
export const age = (evidence: Evidence, at: number | null | undefined): number =>
  usable(evidence, at) > never ? observedMs(evidence.gaps, usable(evidence, at), evidence.now) : 0;

export const gather = (run: RunFacts, now: number, overrides?: Partial<RunPolicy>): Evidence => {
  const policy = withDefaults(overrides);
  const horizon = now + policy.clockSkewMs;
  const gaps = run.gaps?.filter((gap) => gap.to <= horizon);
  const aliveAt = isOpen(run.status)
    ? Math.max(
        upTo(horizon, run.startedAt),
        upTo(horizon, run.lastAliveAt),
        upTo(horizon, run.lastProgressAt),
        upTo(horizon, run.lastActivityAt),
        upTo(horizon, run.waitingSince),
      )
    : never;
  return { run, now, policy, gaps, aliveAt, silentMs: observedMs(gaps, aliveAt, now) };
};

/** Observed time since the last activity or progress, or else the start. */
export const quietMs = (evidence: Evidence): number => {
  const { startedAt, lastProgressAt, lastActivityAt } = evidence.run;
  const at = Math.max(usable(evidence, startedAt), usable(evidence, lastProgressAt), usable(evidence, lastActivityAt));
  return at > never ? age(evidence, at) : evidence.silentMs;
};

export const probeFailed = (evidence: Evidence): boolean =>
  !!evidence.run.probe &&
  !isGoodProbe(evidence.run.probe) &&
  usable(evidence, evidence.run.probedAt) > evidence.aliveAt;

const measure = (evidence: Evidence, { id, name, budgetMs, since, spentMs }: Operation): OperationEvidence => ({
  id,
  name,
  elapsedMs: usable(evidence, since) > never ? spentMs + age(evidence, since) : Infinity,
  budgetMs: budgetMs ?? evidence.policy.operationBudgetMs,
});

/** The newest open operation that is within its budget and grace. */
export const operationInBudget = (evidence: Evidence): OperationEvidence | undefined =>
  evidence.run.operations
    ?.map((operation) => measure(evidence, operation))
    .findLast(({ elapsedMs, budgetMs }) => elapsedMs <= budgetMs + evidence.policy.operationGraceMs);

const timeLeft = (evidence: Evidence, reason: string, since: number, until: number | null): number | null => {
  const { run, now, policy, gaps } = evidence;
  if (until !== null) return policy.parkGraceMs + Math.max(0, until - now) - observedMs(gaps, until, now);
  if (waitsForPerson(reason)) return null;
  const parkedMs = age(evidence, since);
  if (reason === "platform_interrupt") return policy.interruptLimitMs - parkedMs;
  if (reason !== "peer") return policy.parkLimitMs - parkedMs;
  if (usable(evidence, run.peerSince) === never) return policy.peerLimitMs - parkedMs;
  return run.peerHealth === "ended" ? policy.parkGraceMs - age(evidence, run.peerSince) : null;
};

export const currentPark = (evidence: Evidence): ParkEvidence | undefined => {
  const { run, aliveAt } = evidence;
  const reason = parkReason(run);
  if (!reason) return undefined;
  const parkedAt = usable(evidence, run.waitingSince);
  const since = parkedAt > never ? parkedAt : aliveAt;
  const until = isNumber(run.waitingUntil) ? run.waitingUntil : null;
  return {
    reason,
    forPerson: waitsForPerson(reason),
    resumesByItself: resumesByItself(reason),
    since,
    until,
    overdueInMs: timeLeft(evidence, reason, since, until),
  };
};
