export {
  afterAttempt,
  DeliveryPolicy,
  eligibleTiers,
  messageVerdict,
  nextMessageState,
  planDelivery,
  resilientDeliveryMethod,
  retryDelayMs,
} from "./effects.ts";
export {
  attemptResults,
  type DeliveryStep,
  defaultDeliveryPolicy,
  deliveryTiers,
  messageEvents,
  messageStates,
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
