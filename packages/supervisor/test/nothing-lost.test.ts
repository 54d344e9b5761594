import { Notifier } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { describe, expect, it } from "vitest";
import { asAgent, hour, minute, startWorld } from "./fixture.ts";

it.each(["failed", "interrupted"])("tells a person once of a %s run with no lead, until dismissed", async (status) => {
  const told = [];
  const notify = ({ mark, reminder }) => Effect.sync(() => reminder || told.push(mark.cause));
  const world = await startWorld({ ports: Layer.succeed(Notifier, { notify }), timings: { sweptMarkMs: minute } });
  const restart = () => world.stop().then(world.start).then(world.sweep);
  await world.addAgent("api");
  const runner = await world.connect("box", ["api"]);
  const { run } = await world.call("delegate", { agent: "api", text: "work" });
  await runner.event(run, { type: "ended", status, outcome: "Out of disk" });
  await world.sweep();
  await runner.event(run, { type: "ended", status });
  await world.pass(2 * hour);
  await restart();
  const marks = await world.marks();
  expect(marks).toMatchObject([{ cause: status, message: expect.stringContaining("Out of disk") }]);
  await world.call("dismiss", { mark: marks[0].key });
  await restart();
  expect([await world.marks(), told]).toEqual([[], [status]]);
});

it("does not count the time in which no hub ran toward a message's expiry", async () => {
  const world = await startWorld();
  await world.addAgent("api");
  const { id } = await world.call("send", { to: "api", text: "hello", expiresInMs: hour });
  const stateAfter = async (ms) => {
    await world.pass(ms);
    await world.sweep();
    return (await world.call("getMessage", { message: id })).state;
  };
  for (const _ of [1, 2]) {
    await world.pass(20 * minute);
    await world.stop();
    await world.pass(48 * hour);
    await world.start();
  }
  expect([await stateAfter(19 * minute), await stateAfter(2 * minute)]).toEqual(["queued", "expired"]);
});

describe("an agent's own record is listed behind 1,100 newer ones of another's", () => {
  const own = asAgent("mine");
  const use = (world, tool, input) => world.call("callTool", { tool, input }, own);
  const startCrowded = async (collection, index, make, change) => {
    const world = await startWorld();
    await world.call("putAgent", { agent: "mine", engine: "none", role: "lead", repository: "acme/app" });
    await make(world);
    const [{ document }] = await world.run(world.store.scan(collection, index));
    const copies = Array.from({ length: 1_100 }, (_, n) => {
      const key = `copy-${n}`;
      return { op: "put", collection, key, version: 0, document: { ...document, ...change, id: key } };
    });
    await world.run(world.store.commit(copies));
    return { world, only: [{ id: document.id }] };
  };

  it("for messages", async () => {
    const read = (world) => world.call("send", { to: "mine", text: "hi" }).then(() => use(world, "read_messages", {}));
    const { world, only } = await startCrowded("messages", "all", read, { to: "other" });
    expect((await use(world, "read_messages", { again: true })).messages).toMatchObject(only);
    expect(await world.call("listMessages", { to: "mine", all: true })).toMatchObject(only);
    expect(await world.call("listMessages", { all: true }, own)).toMatchObject(only);
  });

  it.each([
    ["open", { type: "started" }],
    ["ended", { type: "ended", status: "completed" }],
  ])("for %s runs", async (state, event) => {
    const report = (world) => world.report("r1", event, {}, own);
    const { world, only } = await startCrowded("runs", state, report, { agent: "other" });
    expect(await world.call("listRuns", { agent: "mine", state, limit: 1 })).toMatchObject(only);
    expect(await world.call("listRuns", { state, limit: 1 }, own)).toMatchObject(only);
  });

  it("for filings", async () => {
    const drop = async (world) => {
      const { id } = await use(world, "github_create_issue", { title: "Slow", body: "Very." });
      await world.call("dropFiling", { filing: id });
    };
    const { world, only } = await startCrowded("filings", "all", drop, { agent: "other" });
    expect(await world.call("listFilings", { agent: "mine", all: true })).toMatchObject(only);
    expect(await world.call("listFilings", { all: true }, own)).toMatchObject(only);
  });
});

describe("a start", () => {
  const handOver = async (reply) => {
    const world = await startWorld();
    await world.addAgent("api");
    const first = await world.connect("box", ["api"], { reply });
    const { run } = await world.call("delegate", { agent: "api", text: "work" });
    await first.close();
    await world.addAgent("api", { runner: "next" });
    const next = await world.connect("next", ["api"]);
    await world.pass(minute);
    return { world, run, next };
  };

  it("that was certainly not taken follows its agent to another runner", async () => {
    const { world, run, next } = await handOver(() => ({ outcome: "retry", why: "Stopping." }));
    expect(next.commands).toMatchObject([{ type: "start", run, text: "work" }]);
    await next.event(run, { type: "ended", status: "completed" });
    expect((await world.card(run)).status).toBe("completed");
  });

  it("that may have been taken does not", async () => {
    expect((await handOver(() => undefined)).next.commands).toEqual([]);
  });
});
