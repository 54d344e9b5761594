export {
  afterAttempt,
  CurrentDeliveryPolicy,
  eligibleTiers,
  messageVerdict,
  nextMessageState,
  planDelivery,
  resilientDeliveryMethod,
} from "./effects.ts";
export {
  type Backoff,
  backoffMs,
  type DeliveryPolicy,
  type DeliveryStep,
  defaultDeliveryPolicy,
  deliveryTiers,
} from "./plain.ts";
export {
  AttemptResult,
  DeliveryPlan,
  DeliveryRequest,
  Launch,
  MessageEvent,
  MessageFacts,
  MessageState,
  MessageVerdict,
  Tier,
} from "./schemas.ts";
