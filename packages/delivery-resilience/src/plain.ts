/**
 * A message to an agent is consumed once, or a person is told. Pure functions, with no dependencies.
 *
 * @example
 * const plan = planDelivery({ available: ["tmux", "app-server"] });
 * afterAttempt(plan, "app-server", "refused"); // { action: "next", state: "queued", tier: "tmux" }
 */
export { type Backoff, backoffMs } from "./backoff.ts";
export {
  type DeliveryPolicy,
  defaultDeliveryPolicy,
  type MessageEvent,
  type MessageFacts,
  type MessageState,
  type MessageVerdict,
  messageVerdict,
  nextMessageState,
} from "./message.ts";
export {
  type AttemptResult,
  afterAttempt,
  type DeliveryPlan,
  type DeliveryRequest,
  type DeliveryStep,
  deliveryTiers,
  eligibleTiers,
  type Launch,
  planDelivery,
  resilientDeliveryMethod,
  type Tier,
} from "./tiers.ts";
