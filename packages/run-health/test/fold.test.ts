import { applyRunEvent, runHealth } from "@runwarden/run-health/plain";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { beat, fold, foldOnto, gap, minute, parked, probe, started, swept, t, times, tool } from "./timeline.ts";

const starters = [
  [5, "started"],
  [5, "instruction", { n: 1 }],
  [5, "activity"],
  tool(5),
  [5, "operation_ended", { id: "a" }],
  [5, "resumed"],
];
const otherSigns = [beat(5), parked(5, "ci"), probe(5, "working"), probe(5, "idle")];
const notSigns = [
  [5, "queued"],
  probe(5, "absent"),
  probe(5, "error"),
  [5, "peer", { health: "working" }],
  [5, "cancel_requested"],
  [5, "from_a_newer_runner"],
];
const each = (steps) => it.each(steps.map((step) => [step[1], step]));

describe("starting", () => {
  each(starters)("%s starts a queued run", (_, step) => {
    expect(fold([0, "queued"], step)).toMatchObject({ status: "running", startedAt: t(5) });
  });

  each([...otherSigns, ...notSigns])("%s leaves it queued", (_, step) => {
    expect(fold([0, "queued"], step)).toMatchObject({ status: "queued", startedAt: t(0) });
  });

  each([...otherSigns, ...notSigns.slice(1)])("a first %s starts the run", (_, step) => {
    expect(fold(step)).toMatchObject({ status: "running", startedAt: t(5) });
  });

  it("keeps the first start", () => {
    expect(fold(started, [3, "started"], [5, "queued"])).toEqual({ ...fold(started), lastAliveAt: t(3) });
  });
});

describe("stamps", () => {
  each(starters)("a late %s moves none backwards", (_, step) => {
    const run = fold([9, "queued"], [9, "instruction", { n: 0 }], [9, "activity"], step);
    expect(run).toMatchObject({ startedAt: t(9), lastAliveAt: t(9), lastProgressAt: t(9), lastActivityAt: t(9) });
  });

  it.each([Number.NaN, Infinity, undefined])("an event at %s is not evidence, but an ending holds", (at) => {
    expect(applyRunEvent(fold(started), { type: "activity", at })).toEqual(fold(started));
    expect(applyRunEvent(undefined, { type: "started", at })).toEqual({ status: "running", startedAt: null });
    const ended = applyRunEvent(fold(started), { type: "ended", status: "failed", at });
    expect(ended).toMatchObject({ status: "failed", endedAt: null });
  });

  it.each([2, 1, Number.NaN, Infinity])("instruction %d after 2 is only a sign of life", (n) => {
    const run = fold([0, "instruction", { n: 2 }], parked(1, "ci"));
    expect(foldOnto(run, [5, "instruction", { n }])).toEqual({ ...run, lastAliveAt: t(5) });
  });

  it("replaces an unusable stamp in a host's row, and keeps its other columns", () => {
    const row = { id: 7, status: "running", lastAliveAt: Infinity, cancelRequestedAt: "" };
    const run = foldOnto(row, beat(1), [2, "cancel_requested"]);
    expect(run).toMatchObject({ id: 7, lastAliveAt: t(1), cancelRequestedAt: t(2) });
  });
});

describe("endings", () => {
  const lost = fold(parked(0, "peer"), swept(3));

  it("records when and how", () => {
    expect(lost).toMatchObject({ status: "interrupted", endedAt: t(3), outcome: "lost", inferred: true });
    const reported = foldOnto(lost, [4, "ended", { status: "completed" }]);
    expect(reported).toMatchObject({ status: "completed", endedAt: t(4), outcome: null, inferred: false });
  });

  each([...starters, ...otherSigns])("%s reopens an inferred one", (_, step) => {
    const reopened = { status: "running", reopened: true, endedAt: null, outcome: null, inferred: null };
    expect(foldOnto(lost, step)).toMatchObject({ ...reopened, lastAliveAt: t(5) });
  });

  each([...notSigns, swept(5)])("%s does not change it", (_, step) => expect(foldOnto(lost, step)).toEqual(lost));

  it("returns the same facts once the ending is reported", () => {
    const done = fold([0, "ended", { status: "completed" }]);
    expect(foldOnto(done, gap(1, 2), beat(3))).toBe(done);
  });
});

describe("parks", () => {
  const ask = (at, id, reason = "human") => parked(at, reason, { id, detail: `May I ${id}?` });

  it.each([
    ["ci", [2, "activity"], null],
    ["engine_limit", tool(2), null],
    ["peer", [2, "operation_ended", { id: "a" }], "peer"],
    ["engine_auth", tool(2), "engine_auth"],
    ["engine_auth", parked(2, "engine_limit"), "engine_auth"],
    ["human", [2, "instruction", { n: 1 }], null],
    ["human", [2, "resumed", { id: "x" }], null],
    ["ci", parked(2, " "), "other"],
  ])("%s, then %j, leaves %s", (reason, step, left) => {
    expect(fold(parked(1, reason), step).waitingReason).toBe(left);
  });

  it("keeps the start, and what a repeat does not say", () => {
    const first = parked(1, "peer", { until: t(9), detail: "review", peer: "r1" });
    const run = fold(first, [1, "peer", { health: "working" }], parked(2, "peer", { until: Number.NaN }));
    const kept = { waitingSince: t(1), waitingDetail: "review", waitingPeer: "r1", peerHealth: "working" };
    expect(run).toMatchObject({ ...kept, waitingUntil: t(9), waitingIds: [] });
    const extended = foldOnto(run, parked(3, "peer", { until: t(20), peer: "r1" }));
    expect(extended).toMatchObject({ ...kept, waitingUntil: t(20) });
    expect(foldOnto(run, parked(3, "peer", { peer: "r2" }))).toMatchObject({ waitingPeer: "r2", peerHealth: null });
  });

  it("keeps nothing of a park that another replaces", () => {
    const first = parked(1, "peer", { until: t(9), detail: "review", peer: "r1", id: "a" });
    const run = fold(first, [1, "peer", { health: "ended" }], parked(2, "ci"), [3, "peer", { health: "ended" }]);
    expect(run).toEqual({ ...fold(parked(2, "ci")), startedAt: t(1) });
  });

  it("ends only when every id is resumed, or a resume names none", () => {
    const run = fold(ask(1, "a"), ask(2, "b"), ask(3, "a"), [4, "resumed", { id: "x" }]);
    expect(run).toMatchObject({ waitingIds: ["a", "b"], waitingDetail: "May I a?", lastActivityAt: t(4) });
    expect(foldOnto(run, [5, "resumed", { id: "a" }])).toMatchObject({ waitingReason: "human", waitingIds: ["b"] });
    expect(foldOnto(run, [5, "resumed"]).waitingReason).toBeNull();
    expect(fold(ask(1, "a", "peer"), ask(2, "b", "peer"), [3, "resumed", { id: "b" }]).waitingIds).toEqual(["a"]);
  });

  it("keeps a question open under a sign-in", () => {
    const run = fold(ask(1, "a"), ask(2, "b", "engine_auth"), [3, "resumed", { id: "b" }]);
    expect(runHealth(run, t(3)).needsYouBecause).toBe("person");
  });
});

describe("repeats", () => {
  const did = (fingerprint) => [1, "activity", { fingerprint }];

  it.each([
    ["survive activity with no fingerprint", [did(undefined), did(" "), tool(1), [1, "resumed"]], 3],
    ["restart at another fingerprint", [did("pwd")], 1],
    ["restart at progress", [[1, "instruction", { n: 1 }]], 1],
  ])("%s", (_, between, repeats) => expect(fold(did("ls"), did("ls"), ...between, did("ls")).repeats).toBe(repeats));

  it("tell apart long fingerprints that differ only at the end", () => {
    const long = (end) => did("x".repeat(9999) + end);
    expect([fold(long("ab"), long("ba")).repeats, fold(long("ab"), long("ab")).repeats]).toEqual([1, 2]);
  });
});

describe("bounds", () => {
  it("keeps the newest 64 operations and park ids, and two absences", () => {
    const ids = times(70, String);
    const asked = ids.flatMap((id) => [tool(1, id), parked(1, "human", { id })]);
    const run = fold(...asked, ...times(5, (n) => probe(n + 2, "absent")));
    expect([run.operations.map(({ id }) => id), run.waitingIds]).toEqual([ids.slice(6), ids.slice(6)]);
    expect(run.absences).toEqual([t(2), t(3)]);
  });

  it("holds an operation once, and ends it by an id of any length", () => {
    const id = "x".repeat(9999);
    const run = fold(tool(1, id), tool(2, "b"), tool(3, "b"), [4, "operation_ended", { id }]);
    expect(run.operations).toEqual([{ id: "b", name: "Bash", budgetMs: null, since: t(3), spentMs: 0 }]);
  });

  it("takes a budget of zero, and no impossible one", () => {
    const kept = [0, -1, Infinity].map((budgetMs) => fold(tool(1, "a", { budgetMs })).operations[0].budgetMs);
    expect(kept).toEqual([0, null, null]);
  });

  it("caps text without splitting a character", () => {
    const { outcome } = fold([1, "ended", { status: "failed", outcome: `x${"😀".repeat(9999)}` }]);
    expect(outcome).toBe(`x${"😀".repeat(2047)}`);
  });

  it("merges gaps that touch, sorts late ones and drops impossible ones", () => {
    const run = fold(gap(5, 6), gap(7, 8), gap(6, 7), gap(1, 2), gap(4, 5), gap(9, 9), gap(12, 11), gap(-Infinity, 20));
    expect(run.gaps).toEqual([
      { from: t(1), to: t(2) },
      { from: t(4), to: t(8) },
    ]);
  });

  it("keeps three gaps in order, and joins one to a gap that ends where it begins", () => {
    const { gaps } = fold(gap(7, 8), gap(1, 2), gap(4, 5), gap(8, 9));
    expect(gaps.map(({ from, to }) => [from, to])).toEqual([
      [t(1), t(2)],
      [t(4), t(5)],
      [t(7), t(9)],
    ]);
  });

  it("keeps 16 gaps, and moves no stamp to do so", () => {
    const before = fold([0, "instruction", { n: 1 }], tool(1), parked(2, "peer", { until: t(3) }), probe(15, "error"));
    const { gaps, ...after } = foldOnto(before, ...times(40, (n) => gap(n * 20 + 10, n * 20 + 20)));
    expect([gaps.length, after]).toEqual([16, before]);
  });

  it("keeps every age exact however many gaps there are, and when they are reported twice", () => {
    const steps = fc.array(
      fc.tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom("gap", "gap", "heartbeat", "activity")),
      {
        minLength: 40,
        maxLength: 120,
      },
    );
    const law = fc.property(steps, (drawn) => {
      let [run, now, silent, quiet] = [fold(started), 0, 0, 0];
      const gaps = [];
      for (const [minutes, type] of drawn) {
        now += 1 + minutes;
        if (type === "gap") gaps.push(gap(now - minutes, now));
        run = foldOnto(run, type === "gap" ? gaps.at(-1) : [now, type]);
        silent = type === "gap" ? silent + 1 : 0;
        quiet = { gap: quiet + 1, heartbeat: quiet + 1 + minutes, activity: 0 }[type];
      }
      const ages = { silentMs: silent * minute, quietMs: quiet * minute };
      expect(runHealth(run, t(now))).toMatchObject(ages);
      expect(runHealth(foldOnto(run, ...gaps), t(now))).toMatchObject(ages);
    });
    return fc.assert(law, { seed: 1, numRuns: 100 });
  });
});
