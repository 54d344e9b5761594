import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { asAgent, startWorld } from "./fixture.ts";

const shared = (store) => ({ ...store, exclusive: false });

/** A run on a runner of one hub. From then on, calls and new connections go to a second hub. */
const runOnAnotherHub = async () => {
  const world = await startWorld({}, shared);
  await world.call("putAgent", { agent: "lead", engine: "none", role: "lead" });
  await world.addAgent("api", { lead: "lead" });
  const runner = await world.connect("box", ["api"], { dial: 2 });
  const { run } = await world.call("delegate", { agent: "api", text: "work" });
  await runner.event(run, { type: "started" });
  await world.start();
  const look = () => world.call("callTool", { tool: "check_delegation", input: { run } }, asAgent("lead"));
  const probe = async () => (await world.call("getRun", { run })).facts.probe;
  const outbox = () => world.run(world.store.scan("outbox", "all"));
  return { world, runner, run, look, probe, outbox };
};

describe("a live look at a runner on another hub", () => {
  it("reaches the engine before it answers", async () => {
    const { runner, look, probe, outbox } = await runOnAnotherHub();
    runner.reply = () => ({ outcome: "done", probe: "working" });
    expect((await look()).report).toMatch(/engine/i);
    expect(await probe()).toBe("working");
    expect(await outbox()).toEqual([]);
  });

  it("has failed when no answer comes in time, and leaves no order behind", async () => {
    const { world, runner, look, probe, outbox } = await runOnAnotherHub();
    const asked = Promise.withResolvers();
    runner.reply = () => asked.resolve();
    const looking = look();
    await asked.promise;
    await world.pass(0);
    await world.pass(3_000);
    await looking;
    expect(await probe()).toBe("error");
    expect(await outbox()).toEqual([]);
  });
});

it("retires no run for a hello that a frozen hub reads after the runner has connected elsewhere", async () => {
  const { world, runner, run } = await runOnAnotherHub();
  const late = await world.connect("box", ["api"], { dial: 1, resumed: true, runs: [] });
  expect(late.frames).toMatchObject([{ type: "refused", reason: "try-again" }]);
  expect((await world.card(run)).health).toBe("working");
  expect(runner.frames.map(({ type }) => type)).not.toContain("refused");
});

it("sends at once to a runner that connected while the outbox was finding it offline", async () => {
  const slowRead = Promise.withResolvers();
  let rowWasRead = false;
  let stall = false;
  const world = await startWorld({}, (store) => ({
    ...store,
    get: (collection, key) =>
      Effect.tap(store.get(collection, key), () => {
        rowWasRead ||= stall && collection === "outbox";
        if (!stall || !rowWasRead || collection !== "runners") return Effect.void;
        stall = false;
        return Effect.promise(() => slowRead.promise);
      }),
  }));
  await world.addAgent("api");
  const first = await world.connect("box", ["api"], { reply: () => undefined });
  const { run } = await world.call("delegate", { agent: "api", text: "work" });
  await first.close();
  await world.pass(60_000);
  stall = true;
  await world.sweep();
  const second = await world.connect("box", ["api"], { runs: [run] });
  slowRead.resolve();
  await world.pass(0);
  expect(second.commands).toMatchObject([{ type: "lookup", id: run }]);
});
