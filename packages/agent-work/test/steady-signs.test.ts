import { describe, expect, it } from "vitest";
import { harmlessPauseMs, isRoutine } from "../src/index.ts";
import { before, minute, on, runIn, workOf } from "./fixture.ts";

const second = 1_000;
const heartbeat = { type: "heartbeat" };
const activity = { type: "activity" };
const said = { type: "said", text: "Hello." };
const sleeping = { type: "processes", state: "sleeping" };

/** Reports each event, dated from `before`, to a run whose first heartbeat was logged then. */
const after = (events, { policy = {}, key, place = "unclaimed", ...fields } = {}) => {
  let run = runIn(place, { events: [heartbeat], loggedUntil: before, ...fields });
  const log = [];
  for (const [ms, body] of events) {
    const command = { type: "report", run, event: { ...body, at: before + ms }, key, byAgent: false };
    const decision = on(command, { ...workOf(undefined), policy });
    log.push(...decision.writes.log);
    run = decision.run;
  }
  return { run, log, loggedAt: log.map(({ event }) => event.at - before) };
};
const each = (body, times) => times.map((ms) => [ms, body]);
const series = (type, from, to, count) => ({ type, from: before + from, to: before + to, count });

describe("bare signs of life", () => {
  it("reach the facts, and are counted by type in place of being logged", () => {
    const { run, log } = after([...each(heartbeat, [0, 30, 30]), [40, activity], [60, heartbeat]]);
    expect([log, run.logged]).toEqual([[], 0]);
    expect(run.unlogged).toEqual([series("heartbeat", 0, 60, 4), series("activity", 40, 40, 1)]);
    expect(run.facts).toMatchObject({ lastAliveAt: before + 60, lastActivityAt: before + 40 });
  });

  it("go into the log with the next event, once", () => {
    const { run, log } = after([...each(heartbeat, [10, 20]), ...each(said, [30, 40])]);
    expect(log.map((entry) => [entry.number, entry.after])).toEqual([
      [1, [series("heartbeat", 10, 20, 2)]],
      [2, undefined],
    ]);
    expect(run.unlogged).toBeUndefined();
  });

  it.each([
    ["a pair, however far apart", [0, 600], []],
    ["brief pauses, however uneven", [0, 1, 91], []],
    ["a pause that is not brief", [0, 1, 92], [92]],
    ["a brief pause after long ones", [0, 300, 301], [301]],
    ["long pauses that are a tenth longer", [0, 300, 600, 930], []],
    ["long pauses that are a tenth shorter", [0, 300, 600, 870], []],
    ["a pause that is longer still", [0, 300, 600, 931], [931]],
    ["a pause that is shorter still", [0, 300, 600, 869], [869]],
    ["even pauses that fall short of a stall", [0, 899, 1_798], []],
    ["even pauses that reach a stall", [0, 900, 1_800], [1_800]],
    ["a sign that is older than the one before", [20, 10], [10]],
    ["a sign that is older than the log", [-1], [-1]],
  ])("are logged where their pace breaks: %s", (_, seconds, logged) => {
    const { loggedAt } = after(seconds.map((at) => [at * second, heartbeat]));
    expect(loggedAt.map((ms) => ms / second)).toEqual(logged);
  });

  it("are logged after a brief pause that the run's policy takes for a silence", () => {
    const times = [0, second, 21 * second];
    const policy = { quietAfterMs: 20 * second };
    expect(after(each(activity, times), { policy }).loggedAt).toEqual([21 * second]);
    expect(after(each(heartbeat, times), { policy }).loggedAt).toEqual([]);
  });

  it.each([
    ["is the first heartbeat", heartbeat, { events: [] }],
    ["starts the run", activity, { place: "starting" }],
    ["reopens the run", heartbeat, { events: [heartbeat, { type: "ended", status: "interrupted", inferred: true }] }],
    ["ends a wait", activity, { events: [{ type: "parked", reason: "engine_limit" }] }],
    ["has a key", heartbeat, { key: "r/ci/1" }],
    ["follows a log whose latest time is not known", heartbeat, { loggedUntil: undefined }],
    ["has a label", { ...activity, label: "Read a.ts" }, {}],
    ["has a fingerprint", { ...activity, fingerprint: "a" }, {}],
  ])("are logged when one %s", (_, body, fields) => expect(after([[10, body]], fields).loggedAt).toEqual([10]));

  it("are not logged during a wait that they do not end", () => {
    const events = [heartbeat, { type: "parked", reason: "human" }];
    expect(after([...each(heartbeat, [10]), [20, activity]], { events }).log).toEqual([]);
  });

  it("are in order only after the latest logged event, unless the clock was set back", () => {
    expect(after([...each(said, [50, 10]), ...each(heartbeat, [49, 50])]).loggedAt).toEqual([50, 10, 49]);
    expect(after(each(heartbeat, [10, 20]), { loggedUntil: undefined }).loggedAt).toEqual([10]);
    const setBack = { type: "clock_set_back", from: before };
    expect(after([[-minute, setBack], ...each(heartbeat, [10 - minute])]).loggedAt).toEqual([-minute]);
  });
});

it("logs a look at the processes only if it changes what is known", () => {
  const looks = [...each(sleeping, [10, 20]), [30, activity], [40, sleeping], [50, { ...sleeping, state: "io" }]];
  expect(after(looks).loggedAt).toEqual([10, 40, 50]);
  expect(after(looks.slice(0, 2)).run.facts.processesAt).toBe(before + 20);
});

it("calls routine only what an idle run repeats", () => {
  const events = [heartbeat, activity, sleeping, said, { ...activity, label: "Read a.ts" }];
  expect(events.filter(isRoutine)).toEqual([heartbeat, activity, sleeping]);
});

it.each([
  ["stalledAfterMs", [1, 1]],
  ["quietAfterMs", [15 * minute, 5 * minute]],
  ["operationGraceMs", [15 * minute, 1]],
])("takes a pause in activity to be harmless only within %s", (threshold, ofHeartbeats) => {
  const pause = (type, inOperation) => harmlessPauseMs(type, { policy: { [threshold]: 1 }, inOperation });
  expect(pause("activity", false)).toBe(1);
  expect([pause("heartbeat", false), pause("heartbeat", true)]).toEqual(ofHeartbeats);
});

it("logs heartbeats that are further apart than an operation's grace only while one is open", () => {
  const beats = each(heartbeat, [0, 10 * minute, 20 * minute]);
  expect(after(beats).loggedAt).toEqual([]);
  expect(after([[0, { type: "operation_started", id: "a", name: "build" }], ...beats]).loggedAt).toEqual([
    0,
    20 * minute,
  ]);
});
