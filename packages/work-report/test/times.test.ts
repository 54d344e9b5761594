import { describeRun, runCard } from "@runwarden/work-report/plain";
import { marksFor, statusView } from "@runwarden/work-report/plain/overview";
import { expect, it } from "vitest";
import { fold, HOUR, MINUTE, NOW, stalled } from "./fixtures.ts";

const views = (as) => {
  const asking = { id: "q", status: "running", waitingReason: "human", waitingSince: as(NOW - HOUR) };
  const runs = [
    { ...stalled, startedAt: as(stalled.startedAt) },
    { ...asking, waitingUntil: as(NOW + HOUR), cancelRequestedAt: as(NOW - MINUTE) },
    { id: "e", status: "interrupted", inferred: true, startedAt: as(NOW - HOUR), endedAt: as(NOW - MINUTE) },
  ];
  const filing = { agent: "api", repository: "a/b", title: "Bug", state: "pending", why: null };
  const filings = [1, 6].map((minutes) => ({ ...filing, id: `f${minutes}`, since: as(NOW - minutes * MINUTE) }));
  const commands = [{ id: "c", run: "q", starts: false, agent: "api", since: as(NOW - HOUR), why: null }];
  const cards = runs.map((run) => runCard(run, as(NOW), { timeZone: "UTC" }));
  const marks = marksFor({ runs, filings, commands }, as(NOW));
  const reports = runs.map((run) => describeRun(run, as(NOW)));
  return { reports, cards, marks, status: statusView({ agents: [], cards, marks }, as(NOW)) };
};

it.each([
  ["Dates", (ms) => new Date(ms)],
  ["ISO text", (ms) => new Date(ms).toISOString()],
  ["numeric text", String],
  ["BigInts", BigInt],
])("gives the same reports, cards, marks and status for %s", (_, as) => {
  expect(views(as).marks).toHaveLength(5);
  expect(views(as)).toEqual(views(Number));
});

it("throws without a now, even with nothing to judge", () => {
  const empty = { agents: [], cards: [], marks: [] };
  for (const view of [
    () => describeRun(stalled),
    () => runCard(stalled),
    () => marksFor({}),
    () => statusView(empty),
  ]) {
    expect(view).toThrow("now is undefined");
  }
});

it("names the clock in the mark of a run from the future", () => {
  const [mark] = marksFor({ runs: [{ id: "r", status: "running", startedAt: NOW + HOUR }] }, NOW);
  expect(mark.message).toBe("Run r cannot be judged until the clock is right or it shows life again.");
});

it.each([
  ["stalled", [{ type: "heartbeat" }], HOUR],
  ["stalled", [{ type: "operation_started", id: "a", name: "Bash" }], HOUR],
  ["person", [{ type: "parked", reason: "human", id: "a" }], MINUTE],
  ["cancel_unconfirmed", [{ type: "cancel_requested" }], 6 * MINUTE],
  ["repeating", Array(10).fill({ type: "activity", fingerprint: "ls" }), MINUTE],
])("keeps the key of a %s mark through 40 observer gaps", (cause, events, wait) => {
  let run = { id: "r", ...fold([{ type: "started" }, ...events].map((event) => ({ ...event, at: NOW }))) };
  let now = NOW + wait;
  const first = marksFor({ runs: [run] }, now);
  expect(first).toMatchObject([{ cause }]);
  for (let night = 0; night < 40; night++) {
    run = fold([{ type: "observer_gap", from: now + 1000, at: now + 8 * HOUR }], run);
    now += 8 * HOUR;
    expect(marksFor({ runs: [run] }, now)).toEqual(first);
  }
  expect(runCard(run, now).startedAt).toBe(NOW);
});
