import * as effects from "@runwarden/run-health";
import * as ours from "@runwarden/run-health/plain";
import { rowLaws, runFacts, runHealthLaws, runIncidents, scoreIsStalled } from "@runwarden/testkit";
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

describe("rowLaws", () => {
  const table = {
    toRow: (run) => ({ open: run.status === "running", seen: run.lastAliveAt ?? run.startedAt }),
    isStalled: async (row, now) => row.open && now - row.seen > 600_000,
    policy: { stalledAfterMs: 600_000 },
  };
  const failing = async (laws) => {
    const results = await Promise.allSettled(laws.map(async (check) => check.run()));
    return laws.filter((_, at) => results[at].status === "rejected").map(({ name }) => name);
  };

  it("passes a sound table, and counts what it cannot express", async () => {
    const laws = rowLaws(table);
    expect(await failing(laws)).toEqual([]);
    const law = "a run that waits for a person is not stalled";
    expect(laws.skipped).toContainEqual({ law, minute: 20, needs: ["waitingReason"] });
    expect(laws.map(({ name }) => name)).not.toContain(law);
    expect(laws.report).toContain(`Judges ${laws.judged} cases, and skips ${laws.skipped.length} that`);
    expect(laws.report).toMatch(/- waitingReason matters in \d+/);
  });

  it("skips nothing for a row that has every fact", async () => {
    const laws = rowLaws({ toRow: (run) => ({ ...run }), isStalled: (row, now) => ours.isStalled(row, now) });
    expect(await failing(laws)).toEqual([]);
    expect([laws.judged, laws.skipped]).toEqual([rowLaws(table).judged + rowLaws(table).skipped.length, []]);
  });

  it.each([
    ["always says no", "stays a stall", { isStalled: () => false }],
    ["ignores the status", "an ended run", { isStalled: (row, now) => now - row.seen > 600_000 }],
    ["has another limit than its policy", "inside the limit", { policy: undefined }],
    [
      "stores a wait and ignores it",
      "for a person",
      { toRow: (run) => ({ ...table.toRow(run), why: run.waitingReason }) },
    ],
    ["answers with an Effect", "inside the limit", { isStalled: effects.isStalled }],
    ["skips everything", "can express", { toRow: () => undefined }],
  ])("catches a host that %s", async (_, law, fault) => {
    expect(await failing(rowLaws({ ...table, ...fault }))).toContainEqual(expect.stringContaining(law));
  });
});

describe("scoreIsStalled", () => {
  it("finds no miss in our own verdict", async () => {
    const { total, stalls, misses, report } = await scoreIsStalled((run, now) => ours.isStalled(run, now));
    expect(misses).toEqual([]);
    expect(report).toBe(
      `Stalls caught: ${stalls.total} of ${stalls.total}. False alarms: 0 of ${total - stalls.total}.`,
    );
    expect(total).toBeGreaterThan(60);
  });

  it("gives no credit to a function that always says no, or always yes", async () => {
    const [no, yes] = [await scoreIsStalled(() => false), await scoreIsStalled(() => true)];
    expect(no.report).toMatch(/^Stalls caught: 0 of [1-9]\d+\. False alarms: 0 of/);
    expect(no.misses).toHaveLength(no.stalls.total);
    expect([yes.stalls.caught, yes.falseAlarms.raised]).toEqual([no.stalls.total, no.total - no.stalls.total]);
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
