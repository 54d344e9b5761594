import { AttemptResult, MessageState } from "@runwarden/delivery-resilience";
import {
  type DeliveryRequest,
  deliveryTiers,
  type MessageFacts,
  type Tier,
} from "@runwarden/delivery-resilience/plain";
import * as fc from "fast-check";

export interface DeliveryFaults {
  readonly request: DeliveryRequest;
  /** What each available tier answers. */
  readonly results: Readonly<Record<string, AttemptResult>>;
}

const tier = fc.constantFrom<Tier>(...deliveryTiers);
const result = fc.oneof(fc.constant<AttemptResult>("refused"), fc.constantFrom(...AttemptResult.literals));

/** One message's bad day: stale hints, missing tiers, refusals, dialogs and timeouts. */
export const deliveryFaults: fc.Arbitrary<DeliveryFaults> = fc
  .record({
    hint: fc.option(fc.oneof(tier, fc.constantFrom("supervisor", "auto")), { nil: undefined }),
    strict: fc.option(tier, { nil: undefined, freq: 2 }),
    live: fc.uniqueArray(fc.tuple(tier, result), { selector: ([name]) => name, maxLength: 4 }),
  })
  .map(({ hint, strict, live }) => ({
    request: { hint, strict, available: live.map(([name]) => name) },
    results: Object.fromEntries(live),
  }));

/** Messages as of `now` in every state: fresh and overdue, before and after their expiry. */
export const messageFacts = (now: number): fc.Arbitrary<MessageFacts> => {
  const age = fc.oneof(fc.nat(60_000), fc.nat(3_600_000));
  return fc
    .record({
      state: fc.constantFrom(...MessageState.literals),
      inState: age,
      before: age,
      left: fc.constantFrom(3_600_000, 1, 0, -1),
      confirms: fc.boolean(),
      doubted: fc.boolean(),
    })
    .map(({ inState, before, left, ...rest }) => ({
      ...rest,
      queuedAt: now - inState - before,
      stateAt: now - inState,
      expiresAt: now + left,
    }));
};
