import {
  currentPark,
  gather,
  never,
  type OperationEvidence,
  operationInBudget,
  type ParkEvidence,
  quietMs,
} from "./evidence.ts";
import type { Health, RunFacts } from "./facts.ts";
import { cancelOverdue, type NeedsYouCause, needsYouCause } from "./needs-you.ts";
import type { RunPolicy } from "./policy.ts";
import { type HealthReason, healthByReason, matchRule } from "./rules.ts";

/** A verdict and its evidence. Ages leave out observer gaps. A closed or unreadable run has no evidence. */
export interface RunVerdict {
  readonly health: Health;
  readonly reason: HealthReason;
  readonly needsYou: boolean;
  readonly needsYouBecause: NeedsYouCause | null;
  /** The time of the last sign of life. */
  readonly aliveAt: number | null;
  /** The age of the last sign of life. */
  readonly silentMs: number | null;
  /** The age of the last activity or progress, or else of the start. For a queued run, its time in the queue. */
  readonly quietMs: number | null;
  /** The newest operation within its budget. Null while the run is parked. */
  readonly operation: OperationEvidence | null;
  readonly park: ParkEvidence | null;
}

/** Is this run working, waiting, stalled, unknown or ended, and does it need a person? */
export const runHealth = (run: RunFacts, now: number, policy?: Partial<RunPolicy>): RunVerdict => {
  const evidence = gather(run, now, policy);
  const reason = matchRule(evidence);
  const needsYouBecause = needsYouCause(evidence, reason);
  const readable = evidence.aliveAt > never;
  const park = (readable && currentPark(evidence)) || null;
  return {
    health: healthByReason[reason],
    reason,
    needsYou: !!needsYouBecause,
    needsYouBecause,
    aliveAt: readable ? evidence.aliveAt : null,
    silentMs: readable ? evidence.silentMs : null,
    quietMs: readable ? quietMs(evidence) : null,
    operation: (readable && !park && operationInBudget(evidence)) || null,
    park,
  };
};

/** Whether `runHealth` says `stalled`. False does not mean working: the run may be waiting, unknown or ended. */
export const isStalled = (run: RunFacts, now: number, policy?: Partial<RunPolicy>): boolean =>
  healthByReason[matchRule(gather(run, now, policy))] === "stalled";

/** The ending that may be inferred for an abandoned run, or null. Record it as `ended` with `inferred: true`. */
export const sweepRun = (
  run: RunFacts,
  now: number,
  policy?: Partial<RunPolicy>,
): { readonly status: "cancelled" | "interrupted" } | null => {
  const evidence = gather(run, now, policy);
  const reason = matchRule(evidence);
  const health = healthByReason[reason];
  const abandoned = evidence.silentMs > evidence.policy.sweepAfterMs;
  if (evidence.aliveAt === never || reason === "queued") return null;
  if (evidence.silentMs <= evidence.policy.sweepGraceMs || (run.reopened && !abandoned)) return null;
  if (cancelOverdue(evidence)) return { status: "cancelled" };
  const lost = reason === "engine_absent" || (abandoned && (health === "stalled" || health === "unknown"));
  return lost ? { status: "interrupted" } : null;
};
