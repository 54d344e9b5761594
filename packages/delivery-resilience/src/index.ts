export {
  afterAttempt,
  DeliveryPolicy,
  eligibleTiers,
  messageVerdict,
  nextMessageState,
  planDelivery,
  resilientDeliveryMethod,
} from "./effects.ts";
export {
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
