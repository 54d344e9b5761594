import * as effects from "@runwarden/run-health";
import * as ours from "@runwarden/run-health/plain";
import { runFacts, runHealthLaws, runIncidents, scoreIsStalled } from "@runwarden/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const rewriting = (rewrite) => ({
  applyRunEvent: (run, event) => ours.applyRunEvent(run, rewrite(event, run) || event),
});
const judging = (change) => ({
  runHealth: (run, now) => ({ ...ours.runHealth(run, now), ...change(ours.runHealth(run, now), run) }),
});

describe("runHealthLaws", () => {
  it.each([
    ["has a second stall test", "agrees", { isStalled: (run, now) => now - run.lastAliveAt > 900_000 }],
    ["tells nobody", "needs a person, and", judging(() => ({ needsYou: false }))],
    ["sweeps by age", "never closes", { sweepRun: (run, now) => (now - run.startedAt > 1e7 ? { status: "x" } : null) }],
    ["sweeps every cancel", "shown life", { sweepRun: (run) => (run.cancelRequestedAt ? { status: "x" } : null) }],
    ["forgets old stalls", "time alone", judging(({ silentMs }) => silentMs > 1e7 && { health: "unknown" })],
    ["takes an error for death", "failed look", judging((_, run) => run.probe === "error" && { health: "stalled" })],
    ["ignores its downtime", "neither causes", rewriting((e) => e.type === "observer_gap" && { ...e, from: e.at })],
    ["resumes on output", "wait for a person", rewriting((e) => e.type === "activity" && { ...e, type: "resumed" })],
    ["reopens anything", "is final", rewriting((e) => e.type === "ended" && { ...e, inferred: true })],
    ["trusts its own guess", "undoes", rewriting((e) => e.type === "ended" && { ...e, inferred: false })],
    ["ignores parks", "usage limit is a wait", rewriting((e) => e.type === "parked" && { ...e, type: "heartbeat" })],
    [
      "keeps every event",
      "bounded",
      { applyRunEvent: (run, event) => ({ status: "running", log: `${run?.log}${event.type}` }) },
    ],
  ])("catches a host that %s", async (_, law, fault) => {
    const check = runHealthLaws({ ...ours, ...fault }).find(({ name }) => name.includes(law));
    await expect(async () => check.run()).rejects.toThrow(/Counterexample|At minute 60: expected|Twice the events/);
  });
});

it("generates facts that meet every rule", async () => {
  const sample = await fc.sample(runFacts, { seed: 1, numRuns: 3000 });
  expect(new Set(Array.from(sample, ({ run, now }) => ours.runHealth(run, now).reason)).size).toBe(14);
});

it("expands an incident's repeats up to each moment", () => {
  const { moments } = runIncidents().find(({ name }) => name.includes("host died"));
  expect(moments[0].events.map(({ at }) => (moments[0].now - at) / 60_000)).toEqual([
    26, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,
  ]);
});

describe("scoreIsStalled", () => {
  it("finds no miss in our own verdict", async () => {
    const { total, misses, report } = await scoreIsStalled((run, now) => ours.isStalled(run, now));
    expect(misses).toEqual([]);
    expect(report).toBe(`${total} of ${total} verdicts are right.`);
    expect(total).toBeGreaterThan(60);
  });

  it("lists the false alarms and missed stalls of a bare threshold", async () => {
    const { report } = await scoreIsStalled(async (_, now, events) => now - events.at(-1).at > 900_000);
    expect(report).toContain('- missed stall at minute 36 of "a tool call that never returns is a stall"');
    expect(report).toContain('- false alarm (the run is waiting) at minute 200 of "a queued run is never swept"');
  });

  it("counts an Effect or an exception as a miss", async () => {
    const effect = await scoreIsStalled(effects.isStalled);
    expect(effect.misses).toHaveLength(effect.total);
    expect(effect.report).toContain("gave object, not a boolean");
    expect((await scoreIsStalled((run) => run.row.seen)).report).toContain("threw TypeError");
  });
});
