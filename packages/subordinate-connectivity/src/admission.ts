import { connectivity } from "./connectivity.ts";
import type { ConnectivityFacts } from "./facts.ts";
import { type ConnectivityOptions, resolvePolicy } from "./policy.ts";

export interface AdmissionFacts extends ConnectivityFacts {
  /** Whether a run holds the agent's claim. */
  readonly busy?: boolean | null;
  /** How many runs already wait for the claim. */
  readonly queued?: number | null;
}

export interface Admission {
  readonly action: "start" | "queue" | "refuse";
  /** A sentence to quote. */
  readonly reason: string;
  /** The place that new work would take, 1 being next. Null unless it queues. */
  readonly position: number | null;
  readonly remedy: string | null;
}

/** What would happen to new work now. Show this in status and act on it in delegation, and the two cannot differ. */
export const admit = (facts: AdmissionFacts, now: number, options?: ConnectivityOptions): Admission => {
  const { canWork, message, remedy } = connectivity(facts, now, options);
  const { maxQueued } = resolvePolicy(options);
  const queued = facts.queued ?? 0;
  const answer = (action: Admission["action"], reason: string, position: number | null = null): Admission => ({
    action,
    reason,
    position,
    remedy,
  });
  if (!canWork) return answer("refuse", message);
  if (!facts.busy && !queued) return answer("start", "The agent is free, so work starts now.");
  if (queued >= maxQueued)
    return answer("refuse", `The agent's queue is at its limit of ${maxQueued}. Wait for a run to end, or cancel one.`);
  const cause = facts.busy ? "The agent is busy" : "Earlier work is waiting";
  return answer("queue", `${cause}, so work queues at position ${queued + 1} and starts by itself.`, queued + 1);
};
