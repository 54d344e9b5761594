import { decide, newRun } from "@runwarden/agent-work";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stretchesOf } from "../src/status/stretches.ts";
import { hour, minute, startWorld } from "./fixture.ts";

const second = 1_000;
const heartbeat = { type: "heartbeat" };
const activity = { type: "activity" };

describe("the timeline is that of a log of every sign of life", () => {
  /** The run that the events leave, and its log as `getRunTimeline` reads it. */
  const stored = (events, policy) => {
    const work = { claim: { agent: "", run: null, queue: [] }, holder: undefined, policy };
    let run = newRun("r", 0, {});
    const log = [];
    for (const event of events) {
      const { writes, reply } = decide(work, { type: "report", run, event, byAgent: false }, event.at);
      log.push(...writes.log.flatMap(({ after = [], event }) => [...after, event]));
      run = reply;
    }
    return { facts: run.facts, log: [...log, ...(run.unlogged ?? [])] };
  };

  const others = fc.constantFrom(
    ...["working", "absent", "offline"].map((result) => ({ type: "probe", result })),
    ...["human", "engine_limit", "platform_interrupt", "peer"].map((reason) => ({ type: "parked", reason })),
    ...["operation_started", "operation_ended"].map((type) => ({ type, id: "a", name: "build" })),
    { type: "operation_started", id: "b", name: "test", budgetMs: 2 * minute },
    { type: "started", streams: true },
    { type: "resumed" },
    { type: "activity", fingerprint: "x" },
    { type: "peer", health: "ended" },
    { type: "ended", status: "interrupted", inferred: true },
    { type: "observer_gap" },
    { type: "observer_gap" },
  );
  const dated = (body, at, gapMs) =>
    body.type === "observer_gap" ? { ...body, at, from: at - gapMs } : { ...body, at };
  const limit = fc.constantFrom(20 * second, minute, 4 * minute, 15 * minute);
  const policies = fc.oneof(
    fc.constant({}),
    fc.record({ stalledAfterMs: limit, quietAfterMs: limit, operationGraceMs: limit, probeGraceMs: limit }),
  );
  const paces = fc.constantFrom(0, second, 19 * second, 30 * second, 85 * second, 5 * minute, 15 * minute, 16 * minute);
  const pauses = fc.oneof(fc.constant(0), fc.nat(2 * minute), fc.nat(40 * minute));

  it("however unevenly the signs come, and however late", async () => {
    const sign = fc.record({
      body: fc.constantFrom(heartbeat, heartbeat, activity),
      share: fc.oneof(fc.integer({ min: 95, max: 105 }), fc.constant(100), fc.nat(300)),
    });
    const phase = fc.record({
      pause: pauses,
      other: fc.option(others),
      gapMs: pauses,
      pace: paces,
      signs: fc.array(sign, { maxLength: 60, size: "max" }),
      lateBy: fc.oneof(fc.constant(0), fc.constant(0), pauses),
    });
    let [reported, kept] = [0, 0];
    const law = fc.property(fc.array(phase), policies, pauses, fc.boolean(), (phases, policy, rest, ends) => {
      let now = 0;
      const events = [{ type: "started", at: 0 }];
      for (const { pause, other, gapMs, pace, signs, lateBy } of phases) {
        now += pause + 1;
        if (other) events.push(dated(other, now, gapMs));
        // Signs that were held up arrive after the event, but are dated before it.
        let at = now - Math.min(lateBy, pause);
        for (const { body, share } of signs) {
          at += (pace * share) / 100;
          events.push({ ...body, at });
        }
        now = Math.max(now, at);
      }
      now += rest;
      if (ends) events.push({ type: "ended", status: "completed", at: now });
      const { facts, log } = stored(events, policy);
      expect(stretchesOf(log, facts, now, policy)).toEqual(stretchesOf(events, facts, now, policy));
      reported += events.length;
      kept += log.length;
    });
    await fc.assert(law, { seed: 11, numRuns: 200 });
    expect(kept).toBeLessThan(reported * 0.75);
  });

  it("under a policy that was set later, and with events dated back among signs that came evenly", async () => {
    const backdated = fc.record({
      body: fc.oneof({ arbitrary: others, weight: 9 }, fc.constant({ type: "ended", status: "failed" })),
      share: fc.nat(200),
      gapMs: pauses,
    });
    const series = fc.record({ body: fc.constantFrom(heartbeat, activity), pace: paces, count: fc.nat(100) });
    const law = fc.property(
      series,
      fc.array(backdated),
      policies,
      pauses,
      ({ body, pace, count }, late, policy, rest) => {
        const events = [
          { type: "started", at: 0 },
          ...Array.from({ length: count }, (_, n) => ({ ...body, at: n * pace })),
          ...late.map((each) => dated(each.body, (count * pace * each.share) / 200, each.gapMs)),
        ];
        const now = count * pace + rest;
        const { facts, log } = stored(events, {});
        expect(stretchesOf(log, facts, now, policy)).toEqual(stretchesOf(events, facts, now, policy));
      },
    );
    await fc.assert(law, { seed: 12, numRuns: 200 });
  });
});

describe("a run that reports for itself", () => {
  const numbered = (seq, event = heartbeat, more = {}) => ({ run: "r", source: "ci", seq, event, ...more });
  const rows = async (world) => (await world.run(world.store.scan("events", "all"))).length;
  const timeline = async (world) =>
    (await world.call("getRunTimeline", { run: "r" })).stretches.map(({ health, from, to }) => [health, to - from]);

  it.each([
    ["heartbeats every 30 s", heartbeat, 30 * second, 1],
    ["heartbeats that cron sends every 5 min, numbered by the clock", heartbeat, 5 * minute, 300],
    ["activity with nothing to tell", activity, 30 * second, 1],
  ])("logs no row for a day of %s", async (_, event, everyMs, step) => {
    const world = await startWorld();
    const count = (24 * hour) / everyMs;
    const day = Array.from({ length: count }, (_, n) => numbered(n * step, event, { ageMs: (count - n) * everyMs }));
    await world.call("report", { events: day });
    expect(await rows(world)).toBe(1);
    expect(JSON.stringify(await world.run(world.store.get("runs", "r"))).length).toBeLessThan(1_000);
    expect(await timeline(world)).toEqual([["working", 24 * hour]]);
    expect(await world.call("report", { events: day })).toMatchObject({ stored: 0, repeated: count });
  });

  it("logs a look at its processes only when they have changed, and shows the time of the latest", async () => {
    const world = await startWorld();
    const states = ["sleeping", "sleeping", "waiting-for-input", "waiting-for-input", "waiting-for-input"];
    const events = states.map((state, n) => numbered(n, { type: "processes", state }, { ageMs: (4 - n) * minute }));
    await world.call("report", { events });
    expect(await rows(world)).toBe(2);
    expect((await world.call("getRun", { run: "r" })).facts.processesAt).toBe(await world.now());
    expect(await world.call("report", { events })).toMatchObject({ stored: 0 });
  });

  it("is neither revived nor reopened by the repeat of a heartbeat that was not logged", async () => {
    const world = await startWorld();
    const events = [1, 2, 3, 6, 5].map((seq) => numbered(seq));
    await world.call("report", { events });
    for (const [pause, health] of [
      [16 * minute, "stalled"],
      [4 * hour, "ended"],
    ]) {
      await world.pass(pause);
      await world.stop();
      await world.start();
      expect(await world.call("report", { events: events.toReversed() })).toMatchObject({ stored: 0, repeated: 5 });
      expect((await world.card("r")).health).toBe(health);
    }
    expect(await world.call("report", { events: [numbered(4)] })).toMatchObject({ stored: 1 });
  });

  it("refuses any event that takes a heartbeat's number", async () => {
    const world = await startWorld();
    const events = [numbered(1), numbered(2), numbered(2, { type: "ended", status: "failed" })];
    expect(await world.call("report", { events })).toMatchObject({ stored: 2, repeated: 1 });
  });

  it.each([
    ["numbers at random", Array.from({ length: 900 }, (_, n) => numbered((n * 7_919 ** 2) % 1_000_003))],
    ["is a new source each time", Array.from({ length: 900 }, (_, n) => numbered(1, heartbeat, { source: `s${n}` }))],
  ])("takes each heartbeat once from a reporter that %s", async (_, events) => {
    const world = await startWorld();
    expect(await world.call("report", { events })).toMatchObject({ stored: 900 });
    expect(await world.call("report", { events })).toMatchObject({ stored: 0 });
    expect(JSON.stringify(await world.run(world.store.get("runs", "r"))).length).toBeLessThan(2_000);
  });

  it("goes on from a log that holds every heartbeat, and refuses their repeats", async () => {
    const world = await startWorld();
    const start = (await world.now()) - hour;
    const old = [0, 10, 40].map((minutes, seq) => ({
      op: "put",
      collection: "events",
      key: `r/ci/${seq}`,
      version: 0,
      document: { run: "r", event: { ...heartbeat, at: start + minutes * minute } },
    }));
    const facts = { status: "running", startedAt: start, lastAliveAt: start + 40 * minute, heartbeats: true };
    const document = { id: "r", kind: "run", facts, createdAt: start, logged: 3 };
    await world.run(world.store.commit([...old, { op: "put", collection: "runs", key: "r", version: 0, document }]));
    expect(await world.call("report", { events: [numbered(2)] })).toMatchObject({ repeated: 1 });
    const events = [0, 3, 4, 5, 6, 1].map((seq) => numbered(seq, heartbeat, { ageMs: (7 - seq) * second }));
    expect(await world.call("report", { events })).toMatchObject({ stored: 4, repeated: 2 });
    expect(await rows(world)).toBe(4);
    expect((await timeline(world)).map(([health]) => health).join()).toBe("working,stalled,working,stalled,working");
  });
});

it("asks a runner about a run that it opened before its agent was added, at that run's next heartbeat", async () => {
  const world = await startWorld();
  const runner = await world.connect("laptop", ["shell"]);
  const opened = { type: "opened", run: "run-1", agent: "shell", title: "Tidy the logs" };
  const askedAbout = () => runner.frames.findLast(({ type }) => type === "ack").unknownRuns;
  await runner.report(opened, { type: "event", run: "run-1", event: { type: "started" } });
  expect(askedAbout()).toBeUndefined();

  await world.call("putAgent", { agent: "shell", engine: "codex", runner: "laptop" });
  await runner.event("run-1", heartbeat);
  expect(askedAbout()).toEqual(["run-1"]);
  await runner.report(opened, { type: "event", run: "run-1", event: heartbeat });
  expect(askedAbout()).toBeUndefined();
});
