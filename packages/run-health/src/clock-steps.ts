/**
 * Stamps that were made while the observer's clock was fast. A stamp only moves forward, so that a delayed event is
 * harmless; one from a fast clock would therefore hide every true one until the clock caught up with it.
 */
import { type Draft, isNumber, later, type OutOfOrder, type RunFacts, stampKeys } from "./facts.ts";
import { addGap } from "./gaps.ts";
import { defaultRunPolicy } from "./policy.ts";

type SignOfLifeKey = Exclude<keyof OutOfOrder, "firstAt">;

export const signOfLifeKeys: ReadonlyArray<SignOfLifeKey> = ["lastAliveAt", "lastProgressAt", "lastActivityAt"];

/** Moves a stamp forward. A sign of life that is older than the newest is kept beside it. */
export const advance = (run: Draft, key: SignOfLifeKey, at: number): void => {
  const isOutOfOrder = at < later(run.lastAliveAt, at);
  if (isOutOfOrder) run.outOfOrder = { firstAt: at, ...run.outOfOrder, [key]: later(run.outOfOrder?.[key], at) };
  else if (run.outOfOrder) run.outOfOrder = null;
  run[key] = later(run[key], at);
};

/** Replaces each stamp after `horizon` by its corrected time, or by a sign of life that came after it and is later. */
const correctStamps = (run: Draft, horizon: number, corrected: (stamp: number) => number): void => {
  const correct = (stamp: number): number => (stamp > horizon ? corrected(stamp) : stamp);
  for (const key of stampKeys) {
    if (isNumber(run[key])) run[key] = correct(run[key]);
  }
  for (const key of signOfLifeKeys) {
    const cameAfter = run.outOfOrder?.[key];
    if (isNumber(cameAfter)) run[key] = later(run[key], cameAfter);
  }
  run.operations &&= run.operations.map((operation) => ({ ...operation, since: correct(operation.since) }));
};

/** The facts as a verdict reads them: what was stamped after `horizon` had happened by the next sign of life. */
export const withoutFutureStamps = (run: RunFacts, horizon: number): RunFacts => {
  const { outOfOrder, lastAliveAt } = run;
  if (!outOfOrder || !isNumber(lastAliveAt) || lastAliveAt <= horizon) return run;
  const corrected: Draft = { ...run };
  correctStamps(corrected, horizon, () => outOfOrder.firstAt);
  return corrected;
};

/** Moves what now lies in the future back with the clock, so that it cannot pass for news when that time comes. */
export const setClockBack = (run: Draft, from: number, at: number): void => {
  if (from <= at || run.clockSetBackAt === at) return;
  const horizon = at + defaultRunPolicy.clockSkewMs;
  const movedBack = (stamp: number): number => (stamp > horizon ? Math.min(at, stamp - (from - at)) : stamp);
  correctStamps(run, horizon, movedBack);
  run.absences &&= run.absences.map(movedBack);
  run.outOfOrder = null;
  run.clockSetBackAt = at;

  const gaps = run.gaps ?? [];
  run.gaps = gaps.filter((gap) => gap.to <= horizon);
  for (const gap of gaps.filter(({ to }) => to > horizon)) {
    addGap(run, { from: movedBack(gap.from), to: movedBack(gap.to) });
  }
};
