import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

/** Provide any part of the policy; the rest keeps its defaults. */
export const CurrentDeliveryPolicy: Context.Reference<Partial<Plain.DeliveryPolicy>> = Context.Reference<
  Partial<Plain.DeliveryPolicy>
>("@runwarden/delivery-resilience/CurrentDeliveryPolicy", { defaultValue: () => Plain.defaultDeliveryPolicy });

export const resilientDeliveryMethod = <T extends string | null | undefined>(stored: T): Effect.Effect<T | "auto"> =>
  Effect.sync(() => Plain.resilientDeliveryMethod(stored));

export const eligibleTiers = (launch: Plain.Launch): Effect.Effect<ReadonlyArray<Plain.Tier>> =>
  Effect.sync(() => Plain.eligibleTiers(launch));

export const planDelivery = (request: Plain.DeliveryRequest): Effect.Effect<Plain.DeliveryPlan> =>
  Effect.sync(() => Plain.planDelivery(request));

export const afterAttempt = (...args: Parameters<typeof Plain.afterAttempt>): Effect.Effect<Plain.DeliveryStep> =>
  Effect.sync(() => Plain.afterAttempt(...args));

export const nextMessageState = (
  state: Plain.MessageState,
  event: Plain.MessageEvent,
): Effect.Effect<Plain.MessageState> => Effect.sync(() => Plain.nextMessageState(state, event));

export const messageVerdict = (message: Plain.MessageFacts): Effect.Effect<Plain.MessageVerdict> =>
  Effect.zipWith(Clock.currentTimeMillis, CurrentDeliveryPolicy, (now, policy) =>
    Plain.messageVerdict(message, now, policy),
  );
