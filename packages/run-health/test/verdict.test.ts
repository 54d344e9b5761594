import { isOpen, runHealth, sweepRun } from "@runwarden/run-health/plain";
import { describe, expect, it } from "vitest";
import { beat, fold, gap, hour, minute, parked, probe, started, streaming, t, tool } from "./timeline.ts";

const noEvidence = { aliveAt: null, silentMs: null, quietMs: null, operation: null, park: null };
const twice = [probe(1, "absent"), probe(2, "absent")];

describe("the rule that matches", () => {
  // biome-ignore format: a table
  it.each([
    ["a queue outranks absences", [[0, "queued"], ...twice], 3, "queued"],
    ["absences in the queue say nothing of the started run", [[0, "queued"], ...twice, [3, "started"]], 3, "alive"],
    ["absences outrank a question", [started, parked(0, "human"), ...twice], 3, "engine_absent"],
    ["absences before a usage limit still count", [started, ...twice, parked(3, "engine_limit")], 3, "engine_absent"],
    ["absences during an interrupt do not", [started, parked(0, "platform_interrupt"), ...twice], 3, "parked"],
    ["an error between two absences changes nothing", [started, twice[0], probe(1.5, "error"), twice[1]], 3, "engine_absent"],
    ["errors are not absences", [started, probe(1, "error"), probe(2, "offline")], 3, "probe_failed"],
    ["an idle probe clears absences", [started, ...twice, probe(3, "idle")], 3, "alive"],
    ["a working probe clears absences", [started, ...twice, probe(3, "working")], 3, "alive"],
    ["activity clears absences", [started, ...twice, [3, "operation_ended", { id: "a" }]], 3, "alive"],
    ["progress clears absences", [started, ...twice, [3, "instruction", { n: 0 }]], 3, "alive"],
    ["a repeated instruction does not", [[0, "instruction", { n: 1 }], ...twice, [3, "instruction", { n: 1 }]], 3, "engine_absent"],
    ["late absences from before the last activity are void", [started, [3, "activity"], ...twice], 3, "alive"],
    ["late absences from before a good probe are void", [started, probe(3, "idle"), ...twice], 3, "alive"],
    ["an absence straight after activity counts", [[1, "activity"], ...twice], 3, "engine_absent"],
    ["a second absence in the future is not evidence", [started, twice[0], probe(9, "absent")], 1, "alive"],
    ["a failed probe as old as the last heartbeat is not newer", [started, beat(1), probe(1, "error")], 9, "alive"],
    ["a failed probe in the future is not evidence", [started, probe(60, "error")], 9, "alive"],
    ["a park outranks a failed probe", [started, parked(0, "ci"), probe(1, "offline")], 60, "parked"],
    ["an ended operation makes no promise to stream", [tool(0), [1, "operation_ended", { id: "a" }], beat(60)], 60, "alive"],
    ["one operation within budget excuses an older one", [tool(0), tool(30, "b"), beat(60)], 60, "alive"],
    ["an operation in the future excuses nothing", [started, tool(90)], 60, "clock_behind"],
    ["a promise to stream survives the queue", [[0, "queued", { streams: true }], [1, "started"], beat(20)], 20, "no_activity"],
    ["life at the end of a gap is life since it", [started, beat(9), gap(1, 9)], 10, "alive"],
    ["life inside a gap is not", [started, gap(1, 2), beat(8), gap(3, 9)], 10, "observer_gap"],
    ["a gap that ends in the future is not evidence", [started, gap(1, 90)], 20, "silent"],
    ["nor does it make a run unknown", [started, gap(1, 90)], 10, "alive"],
    ["a gap that ends within the skew is", [started, gap(1, 21)], 20, "observer_gap"],
    ["a peer that reopens is awaited again", [parked(0, "peer"), [1, "peer", { health: "ended" }], [2, "peer", { health: "working" }]], 60, "parked"],
  ])("%s", (_, steps, at, reason) => expect(runHealth(fold(...steps), t(at)).reason).toBe(reason));
});

describe("a row from a host's table", () => {
  const row = { status: "running", startedAt: t(0) };

  it.each(["completed", "failed", "cancelled", "interrupted"])("makes no claim about a %s run", (status) => {
    const run = { ...fold(tool(0), parked(0, "human"), [0, "cancel_requested"]), status };
    const verdict = { health: "ended", reason: "closed", needsYou: false, needsYouBecause: null, ...noEvidence };
    expect([runHealth(run, t(999)), sweepRun(run, t(999)), isOpen(status)]).toEqual([verdict, null, false]);
  });

  it.each([
    [{ ...row, status: "paused" }, "unrecognised_status"],
    [{ ...row, status: "" }, "unrecognised_status"],
    [{ status: "queued", waitingReason: "human", cancelRequestedAt: t(0) }, "no_stamp"],
    [{ status: "running", startedAt: Number.NaN, lastAliveAt: Infinity, lastProgressAt: -Infinity }, "no_stamp"],
    [{ status: "running", startedAt: "", lastAliveAt: null, lastProgressAt: t(2000) }, "clock_behind"],
  ])("cannot read %o, tells a person and never sweeps it", (run, reason) => {
    const verdict = { health: "unknown", reason, needsYou: true, needsYouBecause: "unreadable", ...noEvidence };
    expect([runHealth(run, t(999)), sweepRun(run, t(999))]).toEqual([verdict, null]);
  });

  it.each([undefined, null, "", "  "])("reads %j as absent", (blank) => {
    const keys = [
      "lastAliveAt",
      "lastProgressAt",
      "waitingReason",
      "waitingUntil",
      "waitingSince",
      "cancelRequestedAt",
    ];
    for (const base of [row, { ...row, waitingReason: "ci" }]) {
      const blanks = Object.fromEntries(keys.map((key) => [key, base[key] ?? blank]));
      expect(runHealth({ ...base, ...blanks }, t(10))).toEqual(runHealth(base, t(10)));
    }
  });

  it.each(["startedAt", "lastAliveAt", "lastProgressAt", "waitingSince"])("takes %s as a sign of life", (key) => {
    const old = { status: "running", startedAt: t(0), lastAliveAt: t(0), lastProgressAt: t(0), waitingSince: t(0) };
    expect(runHealth({ ...old, [key]: t(50) }, t(60))).toMatchObject({ health: "working", aliveAt: t(50) });
  });

  it("counts quiet time from the last sign of life when it has no start", () => {
    expect(runHealth({ status: "running", lastAliveAt: t(1) }, t(3)).quietMs).toBe(2 * minute);
  });

  it("counts a park whose start is in the future from the last sign of life", () => {
    const since = (at) => runHealth({ ...row, waitingReason: "ci", waitingSince: at }, t(9)).park.since;
    expect([since(t(10)), since(t(10) + 1)]).toEqual([t(10), t(0)]);
  });

  it("does not hold old progress against a park that has a date", () => {
    const run = { ...row, lastAliveAt: t(500), waitingReason: "ci" };
    expect(runHealth({ ...run, waitingUntil: t(600) }, t(500)).needsYou).toBe(false);
    expect(runHealth({ ...run, waitingSince: t(400) }, t(500)).needsYou).toBe(false);
  });
});

describe("the evidence", () => {
  it("gives observed ages and the newest operation within budget", () => {
    const run = fold(streaming, tool(1), tool(2, "b", { budgetMs: 9 * hour }), gap(3, 5), beat(6));
    expect(runHealth(run, t(10))).toEqual({
      health: "working",
      reason: "alive",
      needsYou: false,
      needsYouBecause: null,
      aliveAt: t(6),
      silentMs: 4 * minute,
      quietMs: 6 * minute,
      operation: { id: "b", name: "Bash", elapsedMs: 6 * minute, budgetMs: 9 * hour },
      park: null,
    });
  });

  it("neither flags nor sweeps a silent operation that declared a long budget", () => {
    const run = fold(tool(0, "a", { budgetMs: 9 * hour }));
    expect([runHealth(run, t(500)).needsYou, sweepRun(run, t(500))]).toEqual([false, null]);
  });

  it.each([
    ["engine_limit", { until: t(60) }, { resumesByItself: true, until: t(60), overdueInMs: 55 * minute }],
    ["platform_interrupt", {}, { resumesByItself: true, overdueInMs: 6 * minute }],
    ["human", {}, { forPerson: true }],
    ["engine_auth", {}, { forPerson: true }],
    ["peer", { until: t(2) }, { until: t(2), overdueInMs: -3 * minute }],
  ])("describes a park for %s, and no operation", (reason, fields, park) => {
    const base = { reason, since: t(1), forPerson: false, resumesByItself: false, until: null, overdueInMs: null };
    const verdict = runHealth(fold(tool(0), parked(1, reason, fields)), t(10));
    expect([verdict.park, verdict.operation]).toEqual([{ ...base, ...park }, null]);
  });

  it("never calls an unanswered question overdue, or sweeps it", () => {
    const run = fold(parked(0, "engine_auth"));
    expect(runHealth(run, t(99_999))).toMatchObject({ health: "waiting", needsYouBecause: "person" });
    expect(sweepRun(run, t(99_999))).toBeNull();
  });
});
