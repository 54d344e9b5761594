import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { asAgent, hour, minute, startWorld } from "./fixture.ts";

const started = { type: "started" };
const heartbeat = { type: "heartbeat" };

describe("reporting", () => {
  it("stores an event once for each source and sequence number, in whatever order they come", async () => {
    const world = await startWorld();
    const event = (seq, source = "ci") => ({ run: "r", source, seq, event: { type: "activity", fingerprint: "x" } });
    expect(await world.call("report", { events: [event(1), event(3), event(3)] })).toMatchObject({
      stored: 2,
      repeated: 1,
    });
    expect(await world.call("report", { events: [event(1), event(2), event(1, "b")] })).toMatchObject({
      stored: 2,
      repeated: 1,
    });
    expect((await world.call("getRun", { run: "r" })).facts.repeats).toBe(4);
    expect((await world.call("getRunLog", { run: "r" })).events).toHaveLength(4);
  });

  it("stamps an event by its age, and never ahead of the hub's clock", async () => {
    const world = await startWorld();
    const now = await world.now();
    await world.report("old", started, { ageMs: 16 * minute });
    await world.report("future", started, { at: now + 8 * hour });
    expect(await world.card("old")).toMatchObject({ health: "stalled", startedAt: now - 16 * minute });
    expect(await world.card("future")).toMatchObject({ health: "working", startedAt: now });
  });

  it("keeps a gap's length when the reporter's clock is 8 h wrong", async () => {
    const world = await startWorld();
    const now = await world.now();
    const own = now + 8 * hour;
    await world.report("r", started, { ageMs: 20 * minute });
    await world.report("r", { type: "observer_gap", from: own - 10 * minute }, { at: own, ageMs: minute });
    const { events } = await world.call("getRunLog", { run: "r" });
    expect(events.at(-1)).toEqual({ type: "observer_gap", from: now - 11 * minute, at: now - minute });
  });

  it("asks for heartbeats well inside the strictest policy", async () => {
    const world = await startWorld({ agentPolicies: { strict: { stalledAfterMs: 2_000 } } });
    const events = [{ run: "r", source: "ci", seq: 1, event: started }];
    expect(await world.call("report", { events })).toMatchObject({ heartbeatEveryMs: 500 });
  });

  it("keeps a card ended when a progress line comes late", async () => {
    const world = await startWorld();
    await world.report("r", started, { kind: "pipeline" });
    await world.report("r", { type: "ended", status: "completed" });
    const card = await world.call("setProgress", { run: "r", text: "step 9" });
    expect(card).toMatchObject({ kind: "pipeline", health: "ended", progress: null });
  });

  it("redacts keys before it stores them", async () => {
    const world = await startWorld();
    const key = `ghp_${"a1".repeat(18)}`;
    await world.report("r", started, { title: `deploy ${key}` });
    await world.call("setProgress", { run: "r", text: key });
    await world.report("r", { type: "ended", status: "failed", outcome: `bad ${key}` });
    const stored = [await world.run(world.store.get("runs", "r")), await world.run(world.store.scan("events", "all"))];
    expect(JSON.stringify(stored)).toContain("deploy");
    expect(JSON.stringify(stored)).not.toContain(key);
  });

  it("tells a reporter that its run should stop", async () => {
    const world = await startWorld();
    await world.report("r", started);
    await world.call("cancel", { run: "r" });
    expect((await world.report("r", heartbeat)).stopping).toEqual(["r"]);
    expect(await world.card("r")).toMatchObject({ status: "running", stopping: true });
  });

  it("applies an agent's own policy by the run's agent name", async () => {
    const world = await startWorld({ agentPolicies: { slow: { stalledAfterMs: hour } } });
    await world.report("a", started, { agent: "slow" });
    await world.report("b", started, { agent: "constructor" });
    await world.pass(20 * minute);
    expect([(await world.card("a")).health, (await world.card("b")).health]).toEqual(["working", "stalled"]);
  });

  it("does not let an agent log that it was allowed", async () => {
    const world = await startWorld();
    const events = [{ run: "mine", source: "s", seq: 1, event: { type: "answered", id: "q", decision: "allow" } }];
    await expect(world.call("report", { events }, asAgent("api"))).rejects.toMatchObject({ code: "forbidden" });
  });

  it("refuses a whole batch that speaks for another agent", async () => {
    const world = await startWorld();
    await world.report("theirs", started, { agent: "web" });
    const events = ["mine", "theirs"].map((run) => ({ run, source: "s", seq: 1, event: heartbeat }));
    await expect(world.call("report", { events }, asAgent("api"))).rejects.toMatchObject({ code: "forbidden" });
    expect((await world.call("listRuns")).map((card) => card.id)).toEqual(["theirs"]);
  });
});

describe("the sweeper", () => {
  it("closes a backlog larger than one batch, and leaves the living", async () => {
    const world = await startWorld();
    const events = Array.from({ length: 450 }, (_, n) => ({
      run: `r${n}`,
      source: "s",
      seq: 1,
      event: started,
      ageMs: 4 * hour,
    }));
    await world.call("report", { events });
    await world.report("r300", heartbeat);
    await world.sweep();
    expect((await world.call("listRuns")).map((card) => card.id)).toEqual(["r300"]);
    expect(await world.card("r449")).toMatchObject({ status: "interrupted" });
  });

  it("lets a run that ends during the sweep keep its own ending", async () => {
    let race;
    const world = await startWorld({}, (store) => ({
      ...store,
      commit: (changes, scans) => {
        const sweeps = changes.some((change) => change.op === "put" && change.document.facts?.inferred);
        return Effect.andThen(sweeps ? Effect.promise(race) : Effect.void, store.commit(changes, scans));
      },
    }));
    await world.report("r", started, { ageMs: 4 * hour });
    let races = 0;
    race = () => world.report("r", { type: "ended", status: "completed" }).then(() => races++);
    await world.sweep();
    expect(races).toBe(1);
    expect((await world.call("getRun", { run: "r" })).facts).toMatchObject({ status: "completed", inferred: false });
  });

  it("counts the hub's downtime against no run", async () => {
    const world = await startWorld();
    await world.report("r", started);
    await world.stop();
    await world.pass(5 * hour);
    await world.start();
    expect(await world.card("r")).toMatchObject({ status: "running", health: "unknown", needsYou: false });
    await world.pass(16 * minute);
    expect((await world.card("r")).health).toBe("stalled");
  });

  it("records the host's sleep before it gives any verdict", async () => {
    let slept = 0;
    const world = await startWorld({}, (store) => ({ ...store, now: Effect.map(store.now, (now) => now + slept) }));
    await world.report("r", started);
    slept = 5 * hour;
    expect((await world.call("status")).runs).toMatchObject([{ health: "unknown", needsYou: false }]);
    await world.sweep();
    await world.report("r", heartbeat);
    expect((await world.card("r")).health).toBe("working");
  });
});

describe("marks", () => {
  it("stay dismissed for their episode, and come back with a new one", async () => {
    const world = await startWorld();
    await world.report("r", started);
    await world.pass(16 * minute);
    const [mark] = await world.marks();
    await world.call("dismiss", { mark: mark.key });
    await world.pass(20 * minute);
    expect(await world.marks()).toEqual([]);
    await world.report("r", heartbeat);
    await world.pass(16 * minute);
    expect(await world.marks()).toMatchObject([{ cause: mark.cause, subject: { id: "r" } }]);
  });

  it("clear themselves with their cause", async () => {
    const world = await startWorld();
    await world.report("r", { type: "parked", reason: "human" });
    await world.sweep();
    expect(await world.run(world.store.scan("marks", "all"))).toHaveLength(1);
    await world.report("r", { type: "resumed" });
    expect(await world.marks()).toEqual([]);
    await world.pass(1_000);
    expect(await world.run(world.store.scan("marks", "all"))).toEqual([]);
  });
});
