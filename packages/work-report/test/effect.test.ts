import { CurrentRunPolicy } from "@runwarden/run-health";
import * as Report from "@runwarden/work-report";
import * as Plain from "@runwarden/work-report/plain";
import * as Overview from "@runwarden/work-report/plain/overview";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as TestClock from "effect/testing/TestClock";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { agent, HOUR, NOW, offline, stalled, stored } from "./fixtures.ts";

const runAtNow = (program, policy = {}) =>
  Effect.runPromise(
    Effect.andThen(TestClock.setTime(NOW), program).pipe(
      Effect.provideService(CurrentRunPolicy, policy),
      Effect.provide(TestClock.layer()),
    ),
  );

const stamp = fc.option(fc.integer({ min: NOW - 8 * HOUR, max: NOW }));
const runs = fc.record({
  id: fc.string(),
  agent: fc.constantFrom("api", null, "ghost"),
  status: fc.constantFrom("queued", "running", "running", "failed", "odd"),
  title: fc.string(),
  progress: fc.string(),
  startedAt: stamp,
  lastAliveAt: stamp,
  endedAt: stamp,
  cancelRequestedAt: stamp,
  waitingReason: fc.constantFrom(null, null, "human", "peer"),
  waitingDetail: fc.string(),
});

it("has every plain name in the main entry", () => {
  expect(Object.keys(Report)).toEqual(expect.arrayContaining(Object.keys({ ...Plain, ...Overview })));
});

it("agrees with the plain entry, and gives what its Schemas describe", async () => {
  await fc.assert(
    fc.asyncProperty(runs, fc.nat(4 * HOUR), async (run, stalledAfterMs) => {
      const policy = { stalledAfterMs };
      const card = Plain.runCard(run, NOW, { policy, timeZone: "UTC" });
      const marks = Overview.marksFor({ runs: [run] }, NOW, { policyFor: () => policy });
      const kept = marks.map((mark) => stored(mark, NOW));
      const facts = { agents: [agent("api"), offline("web")], cards: [card], marks: kept };
      const view = Overview.statusView(facts, NOW, { budget: 2_000 });
      const evidence = { runs: [card], agents: [{ name: "api", canWork: true }], filings: 0 };
      const programs = Effect.all([
        Report.describeRun(run, { timeZone: "UTC" }),
        Report.runCard(run, { timeZone: "UTC" }),
        Report.marksFor({ runs: [run] }),
        Report.statusView(facts, { budget: 2_000 }),
        Report.checkClaims("api is stuck.", evidence),
      ]);
      const claims = Plain.checkClaims("api is stuck.", evidence);
      expect(await runAtNow(programs, policy)).toEqual([card.report, card, marks, view, claims]);
      for (const [schema, value] of [
        [Report.Card, card],
        [Schema.Array(Report.Mark), marks],
        [Schema.Array(Report.StoredMark), kept],
        [Schema.Array(Report.AgentStatus), facts.agents],
        [Report.StatusView, view],
      ]) {
        expect(Schema.encodeUnknownSync(Schema.toCodecJson(schema))(value)).toStrictEqual(value);
      }
    }),
    { seed: 3, numRuns: 100 },
  );
});

it("lays a call's policy over the ambient one", async () => {
  const policy = { stalledAfterMs: HOUR };
  const verdicts = (options) =>
    Effect.all([
      Report.describeRun(stalled, options),
      Report.runCard(stalled, options),
      Report.marksFor({ runs: [stalled] }, options),
    ]);
  const lenient = [expect.stringMatching(/^Working/), { health: "working" }, []];
  expect(await runAtNow(verdicts({ policy, policyFor: () => policy }), { stalledAfterMs: 1 })).toMatchObject(lenient);
  expect(await runAtNow(verdicts(), policy)).toMatchObject(lenient);
});
