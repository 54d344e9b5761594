import type { TimeInput } from "@runwarden/run-health/plain";
import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

/** The thresholds that `messageVerdict` and a hub read. Provide any part; the rest keeps its defaults. */
export const CurrentDeliveryPolicy: Context.Reference<Partial<Plain.DeliveryPolicy>> = Context.Reference(
  "@runwarden/delivery-resilience/CurrentDeliveryPolicy",
  { defaultValue: (): Partial<Plain.DeliveryPolicy> => ({}) },
);

/** `"auto"` for a stored `"supervisor"`, and anything else unchanged. */
export const resilientDeliveryMethod = <T extends string | null | undefined>(stored: T): Effect.Effect<T | "auto"> =>
  Effect.sync(() => Plain.resilientDeliveryMethod(stored));

/** The tiers that could reach an engine, from how it was started. */
export const eligibleTiers = (launch: Plain.Launch): Effect.Effect<ReadonlyArray<Plain.Tier>> =>
  Effect.sync(() => Plain.eligibleTiers(launch));

/** The tiers to try. A hint only orders them, and a strict tier has no fallback. */
export const planDelivery = (request: Plain.DeliveryRequest): Effect.Effect<Plain.DeliveryPlan> =>
  Effect.sync(() => Plain.planDelivery(request));

/** What follows an attempt. Only a definite refusal moves on to the next tier. */
export const afterAttempt = (...args: Parameters<typeof Plain.afterAttempt>): Effect.Effect<Plain.DeliveryStep> =>
  Effect.sync(() => Plain.afterAttempt(...args));

/** A message's state after a receipt, a drop or a person's retry. */
export const nextMessageState = (
  state: Plain.MessageState,
  event: Plain.MessageEvent,
): Effect.Effect<Plain.MessageState> => Effect.sync(() => Plain.nextMessageState(state, event));

/** Whether to expire a message, whether it needs a person, and what to tell its sender. */
export const messageVerdict = (message: Plain.MessageFacts<TimeInput>): Effect.Effect<Plain.MessageVerdict> =>
  Effect.zipWith(Clock.currentTimeMillis, CurrentDeliveryPolicy, (now, policy) =>
    Plain.messageVerdict(message, now, policy),
  );
