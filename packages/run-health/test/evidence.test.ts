import { applyRunEvent, runHealth } from "@runwarden/run-health/plain";
import { expect, it } from "vitest";

const minute = 60_000;
const now = 100 * minute;
const run = { status: "running", startedAt: now - 5 * minute };

it("judges by the newest gap when gaps are reported out of order", () => {
  const gaps = [
    { type: "observer_gap", from: now - 2 * minute, at: now - minute },
    { type: "observer_gap", from: minute, at: 2 * minute },
  ];
  expect(runHealth(gaps.reduce(applyRunEvent, run), now).reason).toBe("observer_gap");
});

it("takes an empty list of gaps for none", () => {
  expect(runHealth({ ...run, gaps: [] }, now).health).toBe("working");
});

it.each(["working", "idle", undefined])("does not take a host's probe of %s for a failed look", (probe) => {
  expect(runHealth({ ...run, probe, probedAt: now }, now).health).toBe("working");
});

it("counts a stamp a minute ahead as evidence, and none later", () => {
  const parkedAt = (waitingSince) => runHealth({ ...run, waitingReason: "human", waitingSince }, now).park.since;
  expect([parkedAt(now + minute), parkedAt(now + minute + 1)]).toEqual([now + minute, run.startedAt]);
  const excused = (since) =>
    runHealth({ ...run, operations: [{ id: "o", name: "n", since, spentMs: 0 }] }, now).operation;
  expect([excused(now + minute)?.id, excused(now + minute + 1)]).toEqual(["o", null]);
});
