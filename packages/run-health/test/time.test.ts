import { runInNewContext } from "node:vm";
import { applyRunEvent, isStalled, readTime, runHealth, sweepRun } from "@runwarden/run-health/plain";
import { runFacts, runTimelines } from "@runwarden/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { beat, fold, foldOnto, hour, minute, started, t } from "./timeline.ts";

const now = Date.UTC(2026, 0, 31, 10);
const seconds = (ms) => ms / 1000;

it.each([
  ["2026-01-31T10:00:00Z", now],
  ["2026-01-31T10:00Z", now],
  ["2026-01-31t10:00:00.250z", now + 250],
  ["2026-01-31T15:30:00+05:30", now],
  ["2026-01-31T02:00:00-0800", now],
  ["2026-01-31 11:00:00.123456+01", now + 123],
  [" 2026-01-31 10:00:00 UTC\n", now],
  [`${now}.0`, now],
  [runInNewContext(`new Date(${now})`), now],
  ...[" ", 0, "0", -1, new Date(0), new Date(Number.NaN), "infinity", -(2 ** 63)].map((none) => [none, null]),
  ...["2026-01-31 10:00:00", "2026-01-31", "2026-13-01T10:00Z", "yesterday", "0x10", true, {}].map((bad) => [
    bad,
    "unreadable",
  ]),
  ...[seconds(now), `${seconds(now)}`, BigInt(seconds(now)), new Date(seconds(now))].map((small) => [
    small,
    "unreadable",
  ]),
])("reads %o as %o", (value, time) => expect(readTime(value, now)).toBe(time));

describe.each([
  ["a Date", (ms) => new Date(ms)],
  ["ISO text", (ms) => new Date(ms).toISOString()],
  ["numeric text", String],
  ["a BigInt", BigInt],
])("a time as %s", (_, as) => {
  const isTime = ([key, value]) => /(At|Since|Until|^at|^from|^until)$/.test(key) && Number.isFinite(value);
  const rewritten = (facts) =>
    Object.fromEntries(Object.entries(facts).map((entry) => (isTime(entry) ? [entry[0], as(entry[1])] : entry)));

  it("gives the verdict and the sweep that a number gives", () => {
    const law = fc.property(runFacts, ({ run, now }) => {
      for (const verdict of [runHealth, sweepRun]) expect(verdict(rewritten(run), as(now))).toEqual(verdict(run, now));
    });
    return fc.assert(law, { seed: 1, numRuns: 200 });
  });

  it("folds into the facts that a number gives", () => {
    const law = fc.property(runTimelines, ({ events }) => {
      const folded = events.reduce((run, event) => applyRunEvent(run && rewritten(run), rewritten(event)), undefined);
      expect(folded).toEqual(events.reduce(applyRunEvent, undefined));
    });
    return fc.assert(law, { seed: 1, numRuns: 100 });
  });
});

describe("a time that cannot be read", () => {
  const unknown = { health: "unknown", reason: "unreadable_time", needsYouBecause: "unreadable" };

  it.each([
    { startedAt: seconds(now - hour), lastAliveAt: seconds(now) },
    { lastAliveAt: seconds(now) },
    { lastAliveAt: "2026-01-31 10:00:00" },
    { waitingReason: "engine_limit", waitingUntil: seconds(now + hour) },
    { lastAliveAt: now - 10 * minute, cancelRequestedAt: seconds(now) },
  ])("makes %j unknown, and never swept", (times) => {
    const run = { status: "running", startedAt: now - 9 * hour, ...times };
    expect(runHealth(run, now)).toMatchObject(unknown);
    expect(sweepRun(run, now)).toBeNull();
  });

  it.each([
    { type: "heartbeat", at: seconds(t(300)) },
    { type: "heartbeat", at: "2027-01-15 13:00" },
    { type: "observer_gap", at: t(300), from: seconds(t(299)) },
    { type: "parked", reason: "engine_limit", at: t(300), until: seconds(t(400)) },
  ])("in %j makes the run unknown until its next sign of life", (event) => {
    const run = applyRunEvent(fold(started), event);
    expect(runHealth(run, t(300))).toMatchObject(unknown);
    expect(sweepRun(run, t(300))).toBeNull();
    expect(runHealth(foldOnto(run, beat(301)), t(301)).health).not.toBe("unknown");
  });

  it("does not hide an ending", () => {
    expect(runHealth({ status: "completed", endedAt: seconds(now) }, now).health).toBe("ended");
  });
});

it.each([0, 16 * minute, 400 * 24 * hour])("takes small and negative times on a virtual clock at %d", (virtual) => {
  const silentFor = (ms) => isStalled({ status: "running", startedAt: virtual - ms }, virtual);
  expect([silentFor(15 * minute), silentFor(16 * minute)]).toEqual([false, true]);
});

it.each([undefined, null, Number.NaN, "", "10:00", new Date(Number.NaN), { stalledAfterMs: 1 }])(
  "throws when now is %o",
  (missing) => {
    for (const verdict of [runHealth, isStalled, sweepRun]) {
      expect(() => verdict(fold(started), missing)).toThrow("Pass the current time");
    }
  },
);
