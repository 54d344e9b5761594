import * as effects from "@runwarden/run-health";
import * as plain from "@runwarden/run-health/plain";
import { register, runFacts, runHealthLaws, runTimelines } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as TestClock from "effect/testing/TestClock";
import * as fc from "fast-check";
import { expect, it } from "vitest";

register(it, runHealthLaws(plain));

const forAll = (inputs, check) => fc.assert(fc.property(inputs, check), { seed: 1, numRuns: 300 });
const strictly = (schema) => Schema.decodeUnknownSync(schema, { onExcessProperty: "error" });
const verdictsOf = ({ runHealth, isStalled, sweepRun }) => [runHealth, isStalled, sweepRun];

it("has every plain name in the main entry", () => {
  expect(Object.keys(effects)).toEqual(expect.arrayContaining(Object.keys(plain)));
});

it("gives the same verdicts through Effect, with and without a policy", () =>
  forAll(fc.tuple(runFacts, fc.constantFrom(undefined, { stalledAfterMs: 1, sweepAfterMs: 2 })), async (input) => {
    const [{ run, now }, policy] = input;
    const all = Effect.all(verdictsOf(effects).map((verdict) => verdict(run)));
    const program = policy ? Effect.provideService(all, effects.CurrentRunPolicy, policy) : all;
    const timed = TestClock.setTime(now).pipe(Effect.andThen(program), Effect.provide(TestClock.layer()));
    expect(await Effect.runPromise(timed)).toEqual(verdictsOf(plain).map((verdict) => verdict(run, now, policy)));
  }));

it("never sweeps a row that it calls working or waiting, unless it was cancelled", () =>
  forAll(runFacts, ({ run, now }) => {
    const status = plain.sweepRun(run, now)?.status;
    if (status === "cancelled") return run.cancelRequestedAt < now;
    return !status || ["stalled", "unknown"].includes(plain.runHealth(run, now).health);
  }));

it("gives verdicts that are plain JSON, whatever the stamps", () =>
  forAll(runFacts, ({ run, now }) => {
    const verdict = plain.runHealth(run, now);
    expect(JSON.parse(JSON.stringify(verdict))).toStrictEqual(verdict);
  }));

it("folds events that its Schemas accept into facts that survive JSON and its Schema", () =>
  forAll(runTimelines, ({ events }) => {
    const run = events.map((event) => strictly(effects.RunEvent)(event)).reduce(plain.applyRunEvent, undefined);
    expect(strictly(effects.RunFacts)(JSON.parse(JSON.stringify(run)))).toStrictEqual(run);
    for (const { at: _, ...event } of events) expect(strictly(effects.UnstampedRunEvent)(event)).toEqual(event);
  }));

it("decodes the default policy and any part of it", () => {
  expect(strictly(effects.RunPolicyOverrides)(plain.defaultRunPolicy)).toEqual(plain.defaultRunPolicy);
  expect(strictly(effects.RunPolicyOverrides)({ quietAfterMs: 0 })).toEqual({ quietAfterMs: 0 });
});

it.each([
  [{ type: "heartbeat" }, effects.RunEvent, "at"],
  [{ type: "heartbeat", at: Number.NaN }, effects.RunEvent, "finite"],
  [{ type: "ended", at: 1, status: "running" }, effects.RunEvent, "status"],
  [{ type: "operation_started", id: "a", name: "b", budgetMs: -1 }, effects.UnstampedRunEvent, "budgetMs"],
  [{ stalledAfterMs: -1 }, effects.RunPolicyOverrides, "stalledAfterMs"],
  [{ repeatLimit: 0 }, effects.RunPolicyOverrides, "repeatLimit"],
])("refuses %j", (input, schema, cause) => expect(() => strictly(schema)(input)).toThrow(cause));
