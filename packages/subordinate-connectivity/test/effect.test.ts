import * as Main from "@runwarden/subordinate-connectivity";
import * as Plain from "@runwarden/subordinate-connectivity/plain";
import { connectivityFacts } from "@runwarden/testkit";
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

it("agrees with the plain entry, and its Schemas keep every field", () =>
  fc.assert(
    fc.property(connectivityFacts(now), async (facts) => {
      const [status, works, admission] = await run(
        Effect.all([Main.connectivity(facts), Main.canWork(facts), Main.admit(facts)]),
      );
      expect(decode(Main.AdmissionFacts, facts)).toEqual(facts);
      expect(status).toEqual(Plain.connectivity(facts, now));
      expect(admission).toEqual(Plain.admit(facts, now));
      expect(works).toBe(Plain.canWork(facts, now));
    }),
    { seed: 1, numRuns: 200 },
  ));

it("takes each setting from the call, then the reference, then the default", async () => {
  const facts = { requiresRunner: true, registered: true, relayConnected: false, lastSeenAt: now - 5 };
  const program = Effect.all([
    Main.connectivity(facts, { runnerCommand: "mine", offlineAfterMs: undefined }),
    Main.admit(facts),
    Main.admit({ ...facts, relayConnected: true, queued: 2 }, { maxQueued: 2 }),
  ]);
  expect(
    await run(Effect.provideService(program, Main.CurrentConnectivityPolicy, { offlineAfterMs: 5, maxQueued: 9 })),
  ).toMatchObject([{ remedy: "mine" }, { remedy: "runwarden runner" }, { action: "refuse" }]);
});

it("wraps the graph rules", async () => {
  const agent = { id: "a", name: "api", lead: "b" };
  const rules = Effect.all([Main.leadVerdict([agent], "c", "a"), Main.reaches("b", agent)]);
  expect(await run(rules)).toEqual([Plain.leadVerdict([agent], "c", "a"), true]);
});

it.each([
  ["relayConnected", "yes"],
  ["lastSeenAt", "2026-01-01"],
  ["queued", -1],
  ["engine", "broken"],
  ["budget", { spent: -1, tokens: 0, enforced: true }],
])("names %s when it is malformed", (field, value) => {
  expect(() =>
    decode(Main.AdmissionFacts, { requiresRunner: true, registered: true, relayConnected: true, [field]: value }),
  ).toThrow(field);
});
