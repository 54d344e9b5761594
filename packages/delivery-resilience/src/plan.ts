import { inTierOrder, type Tier } from "./tiers.ts";

/** For a host whose sender takes `"supervisor"` as an order: a stored value cannot know that the socket exists now. */
export const resilientDeliveryMethod = <T extends string | null | undefined>(stored: T): T | "auto" =>
  stored === "supervisor" ? "auto" : stored;

export interface DeliveryRequest {
  /** A stored preference. It only orders the tiers. Absent, null, blank and `"auto"` mean none. */
  readonly hint?: Tier | null;
  /** The one tier that the caller names for this message. Never pass a stored value here. */
  readonly strict?: Tier | null;
  /** The tiers that exist now. */
  readonly available: ReadonlyArray<Tier>;
}

export interface DeliveryPlan {
  /** To be tried in this order. With none, the message cannot be delivered. */
  readonly tiers: ReadonlyArray<Tier>;
  /** The tier that was asked for and is missing, if any, with a sentence for the attempt log. */
  readonly skipped: ReadonlyArray<{ readonly tier: Tier; readonly reason: string }>;
}

const chosen = (tier: Tier | null | undefined): Tier | undefined => {
  const name = tier?.trim();
  return name && name !== "auto" ? name : undefined;
};

export const planDelivery = (request: DeliveryRequest): DeliveryPlan => {
  const available = inTierOrder(request.available);
  const strict = chosen(request.strict);
  const wanted = strict ?? chosen(request.hint);
  const fallbacks = strict ? [] : available.filter((tier) => tier !== wanted);
  if (!wanted) return { tiers: fallbacks, skipped: [] };
  if (available.includes(wanted)) return { tiers: [wanted, ...fallbacks], skipped: [] };
  const reason = `The ${strict ? "requested" : "hinted"} tier ${wanted} is not available (available: ${available.join(", ") || "none"}).`;
  return { tiers: fallbacks, skipped: [{ tier: wanted, reason }] };
};
