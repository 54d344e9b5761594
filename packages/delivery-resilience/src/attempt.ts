import type { DeliveryPlan } from "./plan.ts";
import type { Tier } from "./tiers.ts";

/**
 * - `refused`: definitely not written.
 * - `held`: not written, because of a dialog, a shell, a dead pane or an engine that is still starting.
 * - `unknown`: a timeout or a lost acknowledgement, so perhaps written.
 * - `sent`, `accepted`, `consumed`: written, with that receipt.
 */
export const attemptResults = ["refused", "held", "unknown", "sent", "accepted", "consumed"] as const;
export type AttemptResult = (typeof attemptResults)[number];

/** What to do next, and the state that the message is now in. */
export type DeliveryStep =
  | { readonly action: "next"; readonly state: "queued"; readonly tier: Tier }
  | { readonly action: "hold"; readonly state: "queued" }
  | { readonly action: "done"; readonly state: "sent" | "accepted" | "consumed" }
  | { readonly action: "fail"; readonly state: "failed" };

/**
 * Only a definite refusal moves on. After anything that may have been written, another tier would deliver twice;
 * after a hold, it would type into the same dialog.
 */
export const afterAttempt = (plan: Pick<DeliveryPlan, "tiers">, tier: Tier, result: AttemptResult): DeliveryStep => {
  if (result === "held") return { action: "hold", state: "queued" };
  if (result === "accepted" || result === "consumed") return { action: "done", state: result };
  if (result !== "refused") return { action: "done", state: "sent" };
  const next = plan.tiers[plan.tiers.lastIndexOf(tier) + 1];
  return next ? { action: "next", state: "queued", tier: next } : { action: "fail", state: "failed" };
};
