import { defaultRunPolicy, isStalled, runHealth, sweepRun } from "@runwarden/run-health/plain";
import { describe, expect, it } from "vitest";
import { beat, fold, gap, parked, probe, started, streaming, swept, t, times, tool } from "./timeline.ts";

const says = (run, now, policy) => {
  const { health, reason, needsYou, needsYouBecause } = runHealth(run, now, policy);
  expect(needsYou).toBe(needsYouBecause !== null);
  expect(isStalled(run, now, policy)).toBe(health === "stalled");
  return [health, reason, needsYouBecause, sweepRun(run, now, policy)?.status].filter(Boolean).join(" ");
};

const working = "working alive";
const waiting = "waiting parked";
const silent = "stalled silent stalled";
const quiet = "stalled no_activity stalled";
const overdue = "stalled park_overdue stalled";
const absent = "stalled engine_absent stalled";
const unreachable = "unknown probe_failed unreachable";
const peer = (at, health) => [at, "peer", { health }];
const cancel = (at) => [at, "cancel_requested"];
const undated = { status: "running", startedAt: t(0), lastProgressAt: t(1), lastAliveAt: t(360), waitingReason: "ci" };

// The policy key, the facts, the minute at which the limit is reached, and what is said up to it and after it.
// biome-ignore format: a table
const limits = [
  ["stalledAfterMs", "silence", fold(started, beat(1)), 16, working, silent],
  ["stalledAfterMs", "silence in a tool call, once heartbeats were sent", fold(started, tool(1), beat(2)), 17, working, silent],
  ["stalledAfterMs", "failing probes", fold(started, probe(1, "offline")), 15, "unknown probe_failed", unreachable],
  ["quietAfterMs", "failing probes of a quiet stream", fold(streaming, beat(10), probe(11, "error")), 15, "unknown probe_failed", unreachable],
  ["quietAfterMs", "a stream that never began", fold(streaming, beat(10)), 15, working, quiet],
  ["quietAfterMs", "a stream that stopped", fold(streaming, [1, "activity"], beat(10)), 16, working, quiet],
  ["quietAfterMs", "a stream after an instruction", fold(streaming, [1, "activity"], [2, "instruction", { n: 1 }], beat(10)), 17, working, quiet],
  ["quietAfterMs", "an open operation past its budget", fold(started, tool(0), [30, "activity"], beat(40)), 45, working, quiet],
  ["probeGraceMs", "a failed probe", fold(started, beat(1), probe(1.1, "error")), 2.5, working, "unknown probe_failed"],
  ["operationBudgetMs", "a tool call", fold(started, tool(1), beat(30)), 36, working, quiet],
  ["operationBudgetMs", "a tool call with no heartbeats", fold(started, tool(1)), 36, working, silent],
  ["operationGraceMs", "a declared budget", fold(started, tool(1, "a", { budgetMs: 3_600_000 }), beat(60)), 66, working, quiet],
  ["operationBudgetMs", "a tool call that was parked twice", fold(started, tool(0), parked(2, "ci"), parked(9, "peer"), [12, "resumed"], parked(15, "human"), [25, "resumed"], beat(50)), 55, working, quiet],
  ["operationBudgetMs", "a tool call begun during a park", fold(started, parked(1, "human"), tool(5), [20, "resumed"], beat(50)), 55, working, quiet],
  ["operationBudgetMs", "a tool call with gaps before and in its park", fold(started, tool(0), gap(1, 50), parked(60, "human"), gap(70, 90), [100, "resumed"], beat(120)), 124, working, quiet],
  ["operationBudgetMs", "a tool call whose gap is reported late", fold(started, tool(0), [100, "activity"], gap(1, 100), beat(130)), 134, working, quiet],
  ["parkGraceMs", "a park's deadline", fold(started, parked(1, "engine_limit", { until: t(60) })), 65, waiting, overdue],
  ["parkGraceMs", "a question's deadline", fold(started, parked(1, "human", { until: t(60) })), 65, `${waiting} person`, overdue],
  ["parkGraceMs", "a deadline inside a gap", fold(started, parked(1, "ci", { until: t(60) }), gap(50, 100)), 105, waiting, overdue],
  ["parkGraceMs", "a deadline after a gap", fold(started, parked(1, "ci", { until: t(60) }), gap(10, 50)), 65, waiting, overdue],
  ["parkGraceMs", "a peer that ended, said twice", fold(started, parked(1, "peer"), peer(40, "ended"), peer(44, "ended")), 45, waiting, overdue],
  ["parkGraceMs", "a deadline, though the peer ended", fold(started, parked(1, "peer", { until: t(60) }), peer(2, "ended")), 65, waiting, overdue],
  ["parkLimitMs", "a usage limit", fold(started, parked(1, "engine_limit"), beat(360)), 361, waiting, overdue],
  ["parkLimitMs", "a host's own reason", fold(started, parked(1, "constructor"), beat(360)), 361, waiting, overdue],
  ["interruptLimitMs", "an interrupt", fold(started, parked(1, "platform_interrupt"), beat(10)), 16, waiting, overdue],
  ["interruptLimitMs", "an interrupt with no start", { ...undated, waitingReason: "platform_interrupt", lastAliveAt: t(9) }, 24, waiting, overdue],
  ["peerLimitMs", "a peer never seen", fold(started, peer(0, "working"), parked(1, "peer"), beat(10)), 31, waiting, overdue],
  ["longParkMs", "a silent park", fold(started, parked(1, "peer"), peer(1, "stalled"), beat(2)), 362, waiting, `${waiting} long_park`],
  ["longParkMs", "an undated park", undated, 361, waiting, `${waiting} long_park`],
  ["longQueueMs", "a queue", fold([1, "queued"], beat(300)), 361, "waiting queued", "waiting queued long_queue"],
  ["longQuietMs", "heartbeats alone", fold(started, [1, "activity"], beat(180)), 181, working, `${working} long_quiet`],
  ["cancelGraceMs", "a cancel", fold(started, cancel(1), cancel(3), beat(5)), 6, working, `${working} cancel_unconfirmed`],
  ["cancelGraceMs", "a cancel of a silent run", fold(started, cancel(1)), 6, working, `${working} cancel_unconfirmed cancelled`],
  ["cancelGraceMs", "a cancel of a queued run", fold([0, "queued"], cancel(1)), 6, "waiting queued", "waiting queued cancel_unconfirmed"],
  ["sweepAfterMs", "a stall", fold(started, beat(1)), 181, silent, `${silent} interrupted`],
  ["sweepAfterMs", "an unreachable run", fold(started, probe(1, "error")), 180, unreachable, `${unreachable} interrupted`],
  ["sweepAfterMs", "a reopened run", fold(started, probe(1, "absent"), probe(2, "absent"), swept(9), beat(10)), 190, absent, `${absent} interrupted`],
  ["sweepAfterMs", "overlapping gaps", fold(started, gap(10, 50), gap(30, 70), gap(20, 40)), 240, silent, `${silent} interrupted`],
  ["sweepGraceMs", "an absent engine", fold(started, probe(1, "absent"), probe(2, "absent"), beat(3)), 8, absent, `${absent} interrupted`],
  ["stalledAfterMs", "more gaps than are kept", fold(started, ...times(20, (n) => gap(n * 10 + 0.5, n * 10 + 10))), 205, "unknown observer_gap", silent],
];

describe.each(limits)("%s: %s", (key, _, run, minute, before, after) => {
  it("is passed one millisecond after it is reached", () => {
    expect([-1, 0, 1].map((ms) => says(run, t(minute) + ms))).toEqual([before, before, after]);
  });

  it("moves with the policy", () => {
    const policy = { [key]: defaultRunPolicy[key] + 10 };
    expect([10, 11].map((ms) => says(run, t(minute) + ms, policy))).toEqual([before, after]);
  });
});

it("needs a person for a deadline over six hours after the park began", () => {
  const until = (ms) => fold(started, parked(1, "engine_limit", { until: t(361) + ms }));
  expect([0, 1].map((ms) => says(until(ms), t(2)))).toEqual([waiting, `${waiting} distant_deadline`]);
  expect(says(until(1), t(2), { longParkMs: defaultRunPolicy.longParkMs + 1 })).toBe(waiting);
});

it("needs a person at the third repeat", () => {
  const repeats = (count) => fold(...times(count, () => [0, "activity", { fingerprint: "ls" }]));
  expect([2, 3].map((count) => says(repeats(count), t(1)))).toEqual([working, `${working} repeating`]);
  expect(says(repeats(2), t(1), { repeatLimit: 2 })).toBe(`${working} repeating`);
  expect(says({ ...repeats(10), waitingReason: "ci" }, t(1))).toBe(waiting);
});

it("accepts a stamp up to a minute ahead", () => {
  const ahead = (ms) => ({ status: "running", startedAt: t(0), lastAliveAt: t(21) + ms });
  expect([0, 1].map((ms) => says(ahead(ms), t(20)))).toEqual([working, silent]);
  expect(says(ahead(1), t(20), { clockSkewMs: 60_001 })).toBe(working);
  expect(runHealth(ahead(0), t(20)).silentMs).toBe(0);
});

it("keeps the default for an override that is no usable number, and takes zero", () => {
  const run = fold(started);
  for (const stalledAfterMs of [undefined, null, Number.NaN, -1]) {
    expect([15, 16].map((at) => isStalled(run, t(at), { stalledAfterMs }))).toEqual([false, true]);
  }
  expect(isStalled(run, t(0) + 1, { stalledAfterMs: 0 })).toBe(true);
  expect(isStalled(run, t(0) + 1)).toBe(false);
});
