import { RunFacts } from "@runwarden/run-health";
import { runHealth, sweepRun } from "@runwarden/run-health/plain";
import * as Schema from "effect/Schema";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { beat, fold, foldOnto, gap, minute, parked, started, streaming, t, times, tool } from "./timeline.ts";

const beats = (from, to) => times(to - from + 1, (n) => beat(from + n));
const setBack = (from, to) => [to, "clock_set_back", { from: t(from) }];
const reasonAt = (run, at) => runHealth(run, t(at)).reason;

describe("a clock that is an hour fast at minute 100", () => {
  const blip = [beat(100), gap(100, 160), beat(160)];

  it("hides none of the heartbeats that follow", () => {
    let run = fold(started, ...blip);
    for (let at = 101; at < 170; at++) {
      run = foldOnto(run, beat(at));
      expect(runHealth(run, t(at))).toMatchObject({ health: "working", needsYou: false });
    }
    expect(run.outOfOrder).toBeNull();
  });

  it("is named until the next sign of life, and the run is not swept meanwhile", () => {
    const run = fold([-600, "started"], ...blip);
    expect(runHealth(run, t(100))).toMatchObject({ health: "unknown", reason: "clock_behind", needsYou: true });
    expect(sweepRun(run, t(100))).toBeNull();
  });

  it("does not hide a stall", () => {
    const run = fold(started, ...blip, ...beats(101, 105));
    expect([reasonAt(run, 120), reasonAt(run, 121)]).toEqual(["alive", "silent"]);
  });

  it("counts work that it stamped from the next sign of life", () => {
    const active = fold(streaming, ...blip, [160, "activity"], ...beats(101, 116));
    expect([reasonAt(active, 116), reasonAt(active, 117)]).toEqual(["alive", "no_activity"]);
    expect(reasonAt(foldOnto(active, [110, "activity"]), 125)).toBe("alive");
    const operating = fold(streaming, ...blip, tool(160), ...beats(101, 136));
    expect([reasonAt(operating, 136), reasonAt(operating, 137)]).toEqual(["alive", "no_activity"]);
    expect(Schema.decodeUnknownSync(RunFacts, { onExcessProperty: "error" })(operating)).toEqual(operating);
  });

  it("charges an operation nothing for a park that it stamped", () => {
    const run = fold(tool(99), parked(160, "human"), [101, "resumed"]);
    expect(runHealth(run, t(102)).operation.elapsedMs).toBe(3 * minute);
  });

  it("leaves no trace once it is set back, so a dead run stays stalled when that hour comes", () => {
    const run = fold(started, ...blip, setBack(160, 100), ...beats(101, 105));
    expect(new Set(times(100, (n) => reasonAt(run, 121 + n)))).toEqual(new Set(["silent"]));
    expect(run.gaps).toEqual([]);
  });

  it("keeps a heartbeat that came before the set-back was recorded, and those after a repeat of it", () => {
    const run = fold(started, ...blip, beat(102), setBack(160, 100));
    expect(run.lastAliveAt).toBe(t(102));
    expect(foldOnto(run, beat(130), setBack(160, 100)).lastAliveAt).toBe(t(130));
  });
});

it("keeps ages and real gaps when a clock that was fast for long is set back", () => {
  const run = fold(streaming, tool(70), gap(75, 80), beat(95));
  const { silentMs, quietMs, operation } = runHealth(run, t(100));
  expect(runHealth(foldOnto(run, setBack(100, 40)), t(40))).toMatchObject({ silentMs, operation, quietMs });
});

it("does not sweep a row whose last sign of life a wrong clock or zone could explain", () => {
  const row = (hoursAhead) => ({ status: "running", startedAt: t(0), lastAliveAt: t(600 + hoursAhead * 60) });
  expect([sweepRun(row(24), t(600)), sweepRun(row(25), t(600))]).toEqual([null, { status: "interrupted" }]);
});

it("gives the same verdict however signs of life are delayed or repeated", () => {
  const signs = fc.array(fc.tuple(fc.nat(60), fc.constantFrom("heartbeat", "activity")), { maxLength: 12 });
  const law = fc.property(signs, fc.nat(30), (arrived, wait) => {
    const inOrder = arrived.toSorted(([a], [b]) => a - b);
    const verdictOf = (steps) => runHealth(fold(streaming, ...steps), t(60 + wait));
    expect(verdictOf([...arrived, ...arrived])).toEqual(verdictOf(inOrder));
  });
  return fc.assert(law, { seed: 1, numRuns: 300 });
});
