/**
 * The functions of `./plain` as Effects that read `Clock` and `CurrentDeliveryPolicy`, and Schemas for their inputs.
 *
 * @example
 * messageVerdict(message).pipe(Effect.provideService(CurrentDeliveryPolicy, { sentOverdueMs: 60_000 }));
 */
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
  type DeliveryPlan,
  type DeliveryPolicy,
  type DeliveryStep,
  defaultDeliveryPolicy,
  deliveryTiers,
  type MessageVerdict,
  type Tier,
} from "./plain.ts";
export { AttemptResult, DeliveryRequest, Launch, MessageEvent, MessageFacts, MessageState } from "./schemas.ts";
