import { CurrentDeliveryPolicy } from "@runwarden/delivery-resilience";
import { operations } from "@runwarden/protocol";
import { CurrentRunPolicy } from "@runwarden/run-health";
import { CurrentConnectivityPolicy } from "@runwarden/subordinate-connectivity";
import { owner, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Tracer from "effect/Tracer";
import { describe, expect, it } from "vitest";
import { useCases } from "../src/use-cases.ts";
import { asAgent, minute, startWorld } from "./fixture.ts";

const startDriving = async (settings, wrap) => {
  const world = await startWorld(settings, wrap);
  await world.call("putAgent", { agent: "lead", engine: "none", role: "lead" });
  await world.addAgent("api", { lead: "lead" });
  const runner = await world.connect("box", ["api"]);
  const { run: id } = await world.call("delegate", { agent: "api", text: "work" });
  await runner.event(id, { type: "started" });
  return { world, runner, id };
};

describe("the hub reads", () => {
  it("CurrentRunPolicy", async () => {
    const { world, id } = await startDriving({ ports: Layer.succeed(CurrentRunPolicy, { stalledAfterMs: 1_000 }) });
    await world.pass(1_001);
    expect((await world.card(id)).health).toBe("stalled");
  });

  it("CurrentDeliveryPolicy", async () => {
    const { world, runner } = await startDriving({
      ports: Layer.succeed(CurrentDeliveryPolicy, { sentOverdueMs: 1_000 }),
    });
    runner.reply = () => ({ outcome: "done", attempts: [{ tier: "app-server", result: "sent" }], confirms: true });
    await world.call("send", { to: "api", text: "hello" });
    await world.pass(1_001);
    expect(await world.marks()).toMatchObject([{ cause: "message_overdue" }]);
  });

  it("CurrentConnectivityPolicy", async () => {
    const { world } = await startDriving({ ports: Layer.succeed(CurrentConnectivityPolicy, { maxQueued: 1 }) });
    await world.call("delegate", { agent: "api", text: "second" });
    await expect(world.call("delegate", { agent: "api", text: "third" })).rejects.toThrow(/maxQueuedRuns/);
  });
});

it("gives every operation a span of its name", async () => {
  const names = [];
  const span = (options) => {
    names.push(options.name);
    return new Tracer.NativeSpan(options);
  };
  // The span opens before the use case asks for its hub, so it needs none.
  for (const name of Object.keys(operations)) {
    await Effect.runPromiseExit(
      Effect.withTracer(useCases[name](owner, { events: [], text: "" }), Tracer.make({ span })),
    );
  }
  expect(names).toEqual(expect.arrayContaining(Object.keys(operations)));
});

it("fails in ways that an Effect host can catch apart", async () => {
  let down = false;
  const { world, id } = await startDriving({}, (store) => ({
    ...store,
    commit: (...args) => (down ? Effect.fail(new StoreError({ message: "Down." })) : store.commit(...args)),
  }));
  const failing = {
    Invalid: () => world.call("send", { to: "api", text: " " }),
    Unauthorized: () => world.authenticate("wrong"),
    Forbidden: () => world.call("listTokens", {}, asAgent("api")),
    NotFound: () => world.call("getRun", { run: "none" }),
    Refused: () => world.call("retry", { run: id }),
    Unavailable: () => {
      down = true;
      return world.call("cancel", { run: id }).finally(() => (down = false));
    },
  };
  for (const [tag, call] of Object.entries(failing)) {
    const failed = Effect.tryPromise({ try: call, catch: (error) => error });
    expect(await Effect.runPromise(Effect.catchTag(failed, tag, () => Effect.succeed(tag)))).toBe(tag);
  }
});

it("has check_work on a second hub look at the engine", async () => {
  const { world, runner, id } = await startDriving({}, (store) => ({ ...store, exclusive: false }));
  await world.start();
  runner.reply = () => ({ outcome: "done", probe: "working" });
  await world.call("callTool", { tool: "check_work", input: {} }, asAgent("lead"));
  expect((await world.call("getRun", { run: id })).facts.probe).toBe("working");
});

describe("a message", () => {
  it("into an idle lane costs two commits, and no scan of the lane after the first", async () => {
    const steps = [];
    const { world, runner } = await startDriving({}, (store) => ({
      ...store,
      commit: (...args) => Effect.tap(store.commit(...args), () => Effect.sync(() => steps.push("commit"))),
      scan: (collection, index, scan) =>
        Effect.tap(store.scan(collection, index, scan), () =>
          Effect.sync(() => index === "byLane" && steps.push("scan")),
        ),
    }));
    runner.reply = () => ({ outcome: "done", attempts: [{ tier: "app-server", result: "consumed" }], confirms: true });
    steps.length = 0;
    const { id } = await world.call("send", { to: "api", text: "hello" });
    expect(steps.slice(steps.indexOf("commit"))).toEqual(["commit", "commit"]);
    expect((await world.call("getMessage", { message: id })).state).toBe("consumed");
  });

  it.each([
    ["without keys", () => ({})],
    ["with keys", (n) => ({ key: `k${n}` })],
  ])("keeps its place among sends that are not awaited, %s, when reads take time", async (_, more) => {
    const turn = Effect.promise(() => Promise.resolve());
    const { world, runner } = await startDriving({}, (store) => ({
      ...store,
      get: (...args) => Effect.andThen(turn, store.get(...args)),
      scan: (...args) => Effect.andThen(turn, store.scan(...args)),
    }));
    const texts = Array.from({ length: 100 }, (_, n) => `m${n}`);
    await Promise.all(texts.map((text, n) => world.call("send", { to: "api", text, ...more(n) })));
    await expect.poll(() => runner.commands.length).toBe(101);
    expect(runner.commands.slice(1).map(({ text }) => text)).toEqual(texts);
  });
});

describe("an event", () => {
  it.each([
    ["at", { type: "heartbeat" }, { at: -(2 ** 63) }],
    ["ageMs", { type: "heartbeat" }, { ageMs: 1.8e18 }],
    ["event.from", { type: "observer_gap", from: -1e18 }, {}],
    ["event.until", { type: "parked", reason: "engine_limit", until: 1e18 }, {}],
  ])("with an absurd %s is refused by its limit's name", async (field, event, more) => {
    const world = await startWorld();
    await expect(world.report("r1", event, more)).rejects.toThrow(new RegExp(`${field}:.*limit eventDistanceMs`));
    expect(await world.call("listRuns")).toEqual([]);
  });

  it("with absurd times from a runner is acknowledged, and its run can still be read", async () => {
    const { world, runner, id: run } = await startDriving();
    await runner.report(
      { type: "slept", run, forMs: 1.8e18 },
      { type: "event", run, event: { type: "observer_gap", from: -1e18 } },
      { type: "event", run, event: { type: "parked", reason: "engine_limit", until: 1e18 } },
    );
    const report = { type: "event", run, event: { type: "heartbeat" } };
    await runner.send({ type: "reports", reports: [{ seq: 5, ageMs: 1.8e18, report }] });
    expect(runner.frames.at(-1)).toMatchObject({ type: "ack", seq: 5 });
    await world.pass(minute);
    await world.sweep();
    expect((await world.call("getRunTimeline", { run })).stretches.length).toBeGreaterThan(0);
    expect((await world.call("status")).runs).toMatchObject([{ id: run, status: "running" }]);
  });

  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  const text = `curl ${secret} ${"word ".repeat(20_000)}`;
  it.each([
    { type: "operation_started", id: "o1", name: text },
    { type: "activity", fingerprint: text },
    { type: "parked", reason: text, detail: text },
    { type: "ended", status: "failed", outcome: text },
  ])("of type $type is stored masked and cut, from a reporter or a runner", async (event) => {
    const { world, runner, id } = await startDriving();
    await runner.event(id, event);
    await world.report("own", event, { title: text });
    for (const run of [id, "own"]) {
      const { events } = await world.call("getRunLog", { run });
      const stored = JSON.stringify([events.at(-1), await world.run(world.store.get("runs", run))]);
      expect(stored).toContain("curl");
      expect(stored).not.toContain(secret);
      expect(stored.length).toBeLessThan(text.length / 4);
    }
  });
});
