import * as Main from "@runwarden/delivery-resilience";
import * as Plain from "@runwarden/delivery-resilience/plain";
import { deliveryFaults, messageFacts } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as TestClock from "effect/testing/TestClock";
import * as fc from "fast-check";
import { expect, it } from "vitest";

const now = 1_800_000_000_000;
const run = (effect) =>
  Effect.runPromise(TestClock.setTime(now).pipe(Effect.andThen(effect), Effect.provide(TestClock.layer())));
const decode = (schema, value) => Schema.decodeUnknownSync(schema)(value);

it("exports every name of the plain entry", () => {
  expect(Object.keys(Main)).toEqual(expect.arrayContaining(Object.keys(Plain)));
});

it("plans as the plain entry does, and its Schemas keep every field", async () => {
  await fc.assert(
    fc.property(deliveryFaults, ({ request, results }) => {
      const plan = Effect.runSync(Main.planDelivery(decode(Main.DeliveryRequest, request)));
      expect(plan).toEqual(Plain.planDelivery(request));
      expect(Effect.runSync(Main.resilientDeliveryMethod(request.hint))).toBe(
        Plain.resilientDeliveryMethod(request.hint),
      );
      for (const tier of plan.tiers)
        expect(Effect.runSync(Main.afterAttempt(plan, tier, decode(Main.AttemptResult, results[tier])))).toEqual(
          Plain.afterAttempt(plan, tier, results[tier]),
        );
    }),
    { seed: 1 },
  );
  const launch = decode(Main.Launch, { protocol: null, pty: true, channels: true, pane: "%1" });
  expect(Effect.runSync(Main.eligibleTiers(launch))).toEqual(["supervisor", "channels", "tmux"]);
});

it("judges messages as the plain entry does, by the Clock", () =>
  fc.assert(
    fc.property(messageFacts(now), fc.constantFrom(...Main.MessageEvent.literals), async (message, event) => {
      const verdict = await run(Main.messageVerdict(decode(Main.MessageFacts, message)));
      expect(verdict).toEqual(Plain.messageVerdict(message, now));
      expect(await run(Main.nextMessageState(message.state, decode(Main.MessageEvent, event)))).toBe(
        Plain.nextMessageState(message.state, event),
      );
    }),
    { seed: 1 },
  ));

it("reads thresholds from the reference", async () => {
  const sent = { state: "sent", queuedAt: now - 2, stateAt: now - 2, expiresAt: now };
  const program = Main.messageVerdict(sent);
  expect(await run(program)).toMatchObject({ overdue: false });
  expect(await run(Effect.provideService(program, Main.CurrentDeliveryPolicy, { sentOverdueMs: 1 }))).toMatchObject({
    overdue: true,
  });
});

it("names the field when a state is not one of ours", () => {
  expect(() => decode(Main.MessageFacts, { state: "delivered", queuedAt: 0, stateAt: 0, expiresAt: 0 })).toThrow(
    "state",
  );
});
