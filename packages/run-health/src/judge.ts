import { age, gather, never } from "./evidence.ts";
import type { RunFacts } from "./facts.ts";
import { type RunPolicy, withDefaults } from "./policy.ts";
import { matchRule, needsYouCause } from "./rules.ts";
import type { RunVerdict } from "./verdict.ts";

/** Is this run working, waiting, stalled, unknown or ended, and does it need a person? */
export const runHealth = (run: RunFacts, now: number, overrides?: Partial<RunPolicy>): RunVerdict => {
  const policy = withDefaults(overrides);
  const seen = gather(run, now, policy);
  const [health, reason] = matchRule(run, seen, policy);
  const needsYouBecause = needsYouCause(run, seen, policy, now);
  return {
    health,
    reason,
    needsYou: !!needsYouBecause,
    needsYouBecause,
    aliveAt: seen.aliveAt > never ? seen.aliveAt : null,
    silentMs: seen.aliveAt > never ? seen.silentMs : null,
    quietMs: seen.aliveAt > never ? seen.quietMs : null,
    operation: seen.operation,
    park: seen.park,
  };
};

/** Whether `runHealth` says `stalled`. False does not mean working: the run may be waiting, unknown or ended. */
export const isStalled = (run: RunFacts, now: number, overrides?: Partial<RunPolicy>): boolean => {
  const policy = withDefaults(overrides);
  return run.status === "running" && matchRule(run, gather(run, now, policy), policy)[0] === "stalled";
};

/** The ending that may be inferred for an abandoned run, or null. Record it as `ended` with `inferred: true`. */
export const sweepRun = (
  run: RunFacts,
  now: number,
  overrides?: Partial<RunPolicy>,
): { readonly status: "cancelled" | "interrupted" } | null => {
  const policy = withDefaults(overrides);
  const seen = gather(run, now, policy);
  const [health, reason] = matchRule(run, seen, policy);
  if (seen.aliveAt === never || reason === "queued") return null;
  if (seen.silentMs <= policy.sweepGraceMs || (run.reopened && seen.silentMs <= policy.sweepAfterMs)) return null;
  if (age(run, run.cancelRequestedAt, now, seen.horizon) > policy.cancelGraceMs) return { status: "cancelled" };
  if (reason === "engine_absent") return { status: "interrupted" };
  if (seen.silentMs > policy.sweepAfterMs && (health === "stalled" || health === "unknown"))
    return { status: "interrupted" };
  return null;
};
