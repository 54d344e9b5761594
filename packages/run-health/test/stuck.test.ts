import { runHealth } from "@runwarden/run-health/plain";
import { describe, expect, it } from "vitest";
import { beat, fold, foldOnto, gap, minute, parked, streaming, t, tool } from "./timeline.ts";

describe("a loop", () => {
  const did = (letters) => [...letters].map((fingerprint) => [1, "activity", { fingerprint }]);
  const loopIn = (run, policy) => {
    const { loop } = runHealth(run, t(2), policy);
    return loop ? `${loop.actions.map(({ fingerprint }) => fingerprint).join("")} ${loop.times}` : null;
  };

  it.each([
    ["aa", null],
    ["xaaa", "a 3"],
    ["aaaaaaa", "a 7"],
    ["ababa", null],
    ["ababab", "ab 3"],
    ["xabababa", "ba 3"],
    ["abcde".repeat(3), "abcde 3"],
    ["abcde".repeat(3).slice(1), null],
    ["abcdef".repeat(9), null],
    ["baaa".repeat(3), "baaa 3"],
    ["abababx", null],
    ["abacadae", null],
  ])("in %s is %s", (letters, loop) => expect(loopIn(fold(...did(letters)))).toBe(loop));

  it("comes as many times as the host's repeatLimit", () => {
    const after = (count) => loopIn(fold(...did("ab".repeat(count))), { repeatLimit: 10 });
    expect([after(9), after(10)]).toEqual([null, "ab 10"]);
  });

  it("goes on from facts that hold only a fingerprint and its count", () => {
    const stored = { status: "running", startedAt: t(0), fingerprint: "a", repeats: 2 };
    expect([loopIn(stored), loopIn(foldOnto(stored, ...did("a")))]).toEqual([null, "a 3"]);
  });

  it("takes bounded room", () => {
    const long = Array.from({ length: 99 }, (_, n) => [
      1,
      "activity",
      { fingerprint: `${n}`, label: "x".repeat(9999) },
    ]);
    expect(JSON.stringify(fold(...long)).length).toBeLessThan(2_000);
  });
});

describe("an operation with a budget of two minutes", () => {
  const twoMinutes = tool(0, "a", { budgetMs: 2 * minute });
  const firstStall = (...steps) => {
    const run = fold(streaming, twoMinutes, ...steps);
    const minutes = Array.from({ length: 60 }, (_, index) => index + 0.5).filter((at) => t(at) > run.lastAliveAt);
    return Math.floor(minutes.find((at) => runHealth(foldOnto(run, beat(at)), t(at)).health === "stalled"));
  };

  it.each([
    ["alone", [], 7],
    ["with output inside its budget", [[1, "activity"]], 7],
    ["with activity after its budget", [[4, "activity"]], 19],
    ["beside one within its budget", [tool(0, "b")], 35],
    ["after ten minutes of waiting for approval", [parked(0, "human"), [10, "resumed"]], 17],
    ["after ten unwatched minutes", [gap(1, 11), beat(11)], 17],
    ["whose processes are computing", [[6, "processes", { state: "computing" }]], 7],
    ["that has ended", [[1, "operation_ended", { id: "a" }]], 16],
  ])("%s is a stall at the right minute", (_, steps, at) => expect(firstStall(...steps)).toBe(at));

  it.each([
    ["stopped as its budget ran out", [beat(2)], ["alive", "silent"]],
    ["came after its budget ran out", [beat(2.5)], ["no_activity", "silent"]],
    ["were never sent", [], ["no_activity", "silent"]],
  ])("is judged by what was heard, if heartbeats %s", (_, beats, reasons) => {
    const run = fold(streaming, twoMinutes, ...beats);
    expect([8, 18].map((at) => runHealth(run, t(at)).reason)).toEqual(reasons);
  });
});

it.each([
  ["processes", { state: "computing" }],
  ["recovery", { step: "interrupt", why: "stalled" }],
])("%s is no sign of life", (type, fields) => {
  expect(runHealth(fold(streaming, [20, type, fields]), t(20))).toMatchObject({ health: "stalled", aliveAt: t(0) });
});

it("forgets a look at the processes at the next activity, and ignores one from before it", () => {
  const asleep = (at) => [at, "processes", { state: "asleep" }];
  const looks = [[asleep(1)], [asleep(1), [2, "activity"]], [[2, "activity"], asleep(1)]];
  expect(looks.map((steps) => fold(streaming, ...steps).processes ?? null)).toEqual(["asleep", null, null]);
});

it("closes the operations of a run that is resumed after a cut-off", () => {
  expect(fold(tool(0), [1, "recovery", { step: "resume", why: "" }]).operations).toBeNull();
});
