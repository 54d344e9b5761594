export { type AttemptResult, afterAttempt, type DeliveryStep } from "./attempt.ts";
export { type Backoff, backoffMs } from "./backoff.ts";
export {
  type MessageEvent,
  type MessageState,
  nextMessageState,
} from "./message-state.ts";
export { type MessageFacts, type MessageVerdict, messageVerdict } from "./message-verdict.ts";
export { type DeliveryPlan, type DeliveryRequest, planDelivery, resilientDeliveryMethod } from "./plan.ts";
export { type DeliveryPolicy, defaultDeliveryPolicy } from "./policy.ts";
export { deliveryTiers, eligibleTiers, type Launch, type Tier } from "./tiers.ts";
