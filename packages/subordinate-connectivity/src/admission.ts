import type { TimeInput } from "@runwarden/run-health/plain";
import { type ConnectivityFacts, connectivity } from "./connectivity.ts";
import { type ConnectivityPolicy, withDefaults } from "./policy.ts";

export interface AdmissionFacts<Time = number> extends ConnectivityFacts<Time> {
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
export const admit = (
  facts: AdmissionFacts<TimeInput>,
  now: TimeInput,
  policy?: Partial<ConnectivityPolicy>,
): Admission => {
  const { canWork, message, remedy } = connectivity(facts, now, policy);
  if (!canWork) return { action: "refuse", reason: message, position: null, remedy };

  const queued = facts.queued ?? 0;
  const isFree = !facts.busy && queued === 0;
  if (isFree) return { action: "start", reason: "The agent is free, so work starts now.", position: null, remedy };

  const { maxQueued } = withDefaults(policy);
  if (queued >= maxQueued) {
    const reason = `The agent's queue is at its limit of ${maxQueued}. Wait for a run to end, or cancel one.`;
    return { action: "refuse", reason, position: null, remedy };
  }

  const position = queued + 1;
  const cause = facts.busy ? "The agent is busy" : "Earlier work is waiting";
  const reason = `${cause}, so work queues at position ${position} and starts by itself.`;
  return { action: "queue", reason, position, remedy };
};
