/** A run's facts at one moment: which stamps count, and how old they are. The rules read nothing else. */
import { withoutFutureStamps } from "./clock-steps.ts";
import { type Gap, isNumber, isOpen, parkReason, type RunFacts, resumesByItself, waitsForPerson } from "./facts.ts";
import { observedMs } from "./gaps.ts";
import { currentLoop } from "./loops.ts";
import type { RunPolicy } from "./policy.ts";
import type { LoopEvidence, OperationEvidence, ParkEvidence } from "./verdict.ts";

type Stamp = number | null | undefined;

/** A run as it is seen at `now`. */
export interface Observation {
  readonly run: RunFacts;
  readonly now: number;
  readonly policy: RunPolicy;
  /** The latest time that a stamp can have and be evidence. */
  readonly horizon: number;
  /** The gaps that are evidence, oldest first. */
  readonly gaps: ReadonlyArray<Gap>;
}

/** What an open run with a usable stamp shows. `RunVerdict` says what each field means. */
export interface Evidence extends Observation {
  readonly aliveAt: number;
  readonly silentMs: number;
  readonly quietMs: number;
  readonly operation: OperationEvidence | null;
  readonly park: ParkEvidence | null;
  readonly loop: LoopEvidence | null;
}

export const observe = (facts: RunFacts, now: number, policy: RunPolicy): Observation => {
  const horizon = now + policy.clockSkewMs;
  const run = withoutFutureStamps(facts, horizon);
  const gaps = (run.gaps ?? []).filter((gap) => gap.to <= horizon);
  return { run, now, policy, horizon, gaps };
};

export const isEvidence = ({ horizon }: Observation, stamp: Stamp): stamp is number =>
  isNumber(stamp) && stamp <= horizon;

/** Observed time since a stamp; 0 if it is not evidence. */
export const ageOf = (seen: Observation, stamp: Stamp): number =>
  isEvidence(seen, stamp) ? observedMs(seen.gaps, stamp, seen.now) : 0;

const newestOf = (seen: Observation, stamps: ReadonlyArray<Stamp>): number | null => {
  let newest: number | null = null;
  for (const stamp of stamps) {
    if (isEvidence(seen, stamp) && (newest === null || stamp > newest)) newest = stamp;
  }
  return newest;
};

const newestOperationInBudget = (seen: Observation): OperationEvidence | null => {
  const { run, policy } = seen;
  const inBudget = (run.operations ?? [])
    .filter(({ since }) => isEvidence(seen, since))
    .map(({ id, name, detail, budgetMs, since, spentMs }) => ({
      id,
      name,
      ...(detail && { detail }),
      budgetMs: budgetMs ?? policy.operationBudgetMs,
      elapsedMs: spentMs + ageOf(seen, since),
    }))
    .filter(({ budgetMs, elapsedMs }) => elapsedMs <= budgetMs + policy.operationGraceMs);
  return inBudget.at(-1) ?? null;
};

/** A peer that is known to be open sets no limit. */
const peerTimeLeft = (seen: Observation, parkedMs: number): number | null => {
  const { run, policy } = seen;
  if (!isEvidence(seen, run.peerSince)) return policy.peerLimitMs - parkedMs;
  return run.peerHealth === "ended" ? policy.parkGraceMs - ageOf(seen, run.peerSince) : null;
};

const parkTimeLeft = (seen: Observation, reason: string, parkedMs: number): number | null => {
  const { run, now, policy } = seen;
  if (isNumber(run.waitingUntil)) {
    const graceLeft = policy.parkGraceMs - ageOf(seen, run.waitingUntil);
    return Math.max(0, run.waitingUntil - now) + graceLeft;
  }
  if (waitsForPerson(reason)) return null;
  if (reason === "peer") return peerTimeLeft(seen, parkedMs);
  if (reason === "platform_interrupt") return policy.interruptLimitMs - parkedMs;
  return policy.parkLimitMs - parkedMs;
};

/** A park with no usable start is counted from the last sign of life. */
const currentPark = (seen: Observation, aliveAt: number): ParkEvidence | null => {
  const { run } = seen;
  const reason = parkReason(run);
  if (!reason) return null;
  const since = isEvidence(seen, run.waitingSince) ? run.waitingSince : aliveAt;
  return {
    reason,
    forPerson: waitsForPerson(reason),
    resumesByItself: resumesByItself(reason),
    since,
    until: run.waitingUntil ?? null,
    overdueInMs: parkTimeLeft(seen, reason, ageOf(seen, since)),
  };
};

/** Null for a run that is not open, has a time that cannot be read, or has no usable stamp. */
export const gatherEvidence = (seen: Observation): Evidence | null => {
  const { run, now, policy, horizon, gaps } = seen;
  if (!isOpen(run.status) || run.unreadableTime) return null;
  const activeAt = newestOf(seen, [run.startedAt, run.lastProgressAt, run.lastActivityAt]);
  const aliveAt = newestOf(seen, [activeAt, run.lastAliveAt, run.waitingSince]);
  if (aliveAt === null) return null;
  const park = currentPark(seen, aliveAt);
  const operation = park ? null : newestOperationInBudget(seen);
  const silentMs = ageOf(seen, aliveAt);
  const quietMs = ageOf(seen, activeAt ?? aliveAt);
  const loop = currentLoop(run, policy.repeatLimit);
  return { run, now, policy, horizon, gaps, aliveAt, silentMs, quietMs, operation, park, loop };
};
