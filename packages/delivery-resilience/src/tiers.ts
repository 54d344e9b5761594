/** Which tiers can reach an engine, in what order to try them, and what follows each attempt. */

/** Best first: the earlier a tier, the better its receipts. */
export const deliveryTiers = ["app-server", "stream-json", "acp", "supervisor", "channels", "tmux"] as const;

/** One of `deliveryTiers`, or any name that a host gives to a transport of its own. */
export type Tier = (typeof deliveryTiers)[number] | (string & {});

/** Our tiers in their fixed order, then the host's in the order given, each once. */
const inTierOrder = (tiers: ReadonlyArray<Tier>): ReadonlyArray<Tier> => [
  ...new Set([...deliveryTiers.filter((tier) => tiers.includes(tier)), ...tiers]),
];

/** How the engine was really started. Its name is no fact here, since one program runs in several ways. */
export interface Launch {
  /** The protocol that drives the engine: `app-server`, `stream-json`, `acp`, or one of the host's. */
  readonly protocol?: Tier | null;
  /** Whether it was started inside a PTY that the host owns. */
  readonly pty?: boolean | null;
  /** Whether it was started with MCP channel notifications switched on. */
  readonly channels?: boolean | null;
  /** The tmux pane that it was registered with. */
  readonly pane?: string | null;
}

/** The tiers that could reach an engine. One driven by a protocol reads no keystrokes, so it has no PTY supervisor. */
export const eligibleTiers = (launch: Launch): ReadonlyArray<Tier> => {
  const tiers: Array<Tier> = [];
  const protocol = launch.protocol?.trim();
  if (protocol) tiers.push(protocol);
  else if (launch.pty) tiers.push("supervisor");
  if (launch.channels) tiers.push("channels");
  if (launch.pane?.trim()) tiers.push("tmux");
  return inTierOrder(tiers);
};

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

/** The tiers to try. A hint only orders them, and a strict tier has no fallback. */
export const planDelivery = (request: DeliveryRequest): DeliveryPlan => {
  const available = inTierOrder(request.available);
  const strict = chosen(request.strict);
  const wanted = strict ?? chosen(request.hint);
  const fallbacks = strict ? [] : available.filter((tier) => tier !== wanted);
  if (!wanted) return { tiers: fallbacks, skipped: [] };
  if (available.includes(wanted)) return { tiers: [wanted, ...fallbacks], skipped: [] };
  const how = strict ? "requested" : "hinted";
  const reason = `The ${how} tier ${wanted} is not available (available: ${available.join(", ") || "none"}).`;
  return { tiers: fallbacks, skipped: [{ tier: wanted, reason }] };
};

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
