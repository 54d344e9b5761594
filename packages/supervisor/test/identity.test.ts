import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { asAgent, hour, startWorld } from "./fixture.ts";

const repository = "acme/app";
const box = { kind: "runner", name: "box" };
const ended = { type: "ended", status: "completed" };
const everything = async (world, collection) =>
  (await world.run(world.store.scan(collection, "all"))).map(({ document }) => document);
const use = (world, agent, tool, input = {}) => world.call("callTool", { tool, input }, asAgent(agent));
const addLead = (world, agent) => world.call("putAgent", { agent, engine: "none", role: "lead", repository });

describe("whatever changes something", () => {
  const operation = (name, input) => [name, (world, agent) => world.call(name, input(agent))];
  const tool = (name, input) => [name, (world, agent) => use(world, "lead", name, input(agent))];
  it.each([
    operation("send", (to) => ({ to, text: "hello" })),
    operation("delegate", (agent) => ({ agent, text: "work" })),
    operation("unstick", (agent) => ({ agent })),
    operation("removeAgent", (agent) => ({ agent })),
    operation("putAgent", (agent) => ({ agent, direction: "Be brief" })),
    operation("putAgent", (lead) => ({ agent: "other", engine: "none", lead })),
    operation("reportUsage", (agent) => ({ agent, tokens: 1 })),
    operation("grantTool", (agent) => ({ agent, tool: "check_work" })),
    operation("revokeTool", (agent) => ({ agent, tool: "check_work" })),
    operation("setConsent", (agent) => ({ agent, connector: "github", repository })),
    operation("createToken", (name) => ({ kind: "agent", name })),
    operation("takeForChannel", (agent) => ({ agent })),
    operation("callTool", (agent) => ({ agent, tool: "read_messages", input: {} })),
    tool("delegate_goal", (agent) => ({ agent, goal: "work" })),
    tool("send_message", (to) => ({ to, text: "hello" })),
    tool("set_direction", (agent) => ({ agent, text: "Be brief" })),
    tool("github_create_issue", (agent) => ({ agent, title: "Slow", body: "Very." })),
  ])("%s takes an id or a whole name in any case, and gives a prefix the candidates", async (_, change) => {
    for (const spell of [({ id }) => id, ({ name }) => name.toUpperCase()]) {
      const world = await startWorld();
      await addLead(world, "lead");
      await world.call("putAgent", { agent: "dev-prod", engine: "none", role: "lead", lead: "lead", repository });
      await expect(change(world, "dev")).rejects.toThrow(/whole name.*dev-prod/);
      await change(world, spell((await everything(world, "agents")).at(-1)));
      expect((await everything(world, "agents")).map(({ name }) => name)).not.toContain("DEV-PROD");
    }
  });
});

describe("a used key", () => {
  it.each([undefined, "Be brief"])("takes the same objective and no other, with direction %s", async (direction) => {
    const world = await startWorld();
    await world.addAgent("api", { direction });
    const runner = await world.connect("box", ["api"]);
    const delegate = (text) => world.call("delegate", { agent: "api", text, key: "k" });
    const { run } = await delegate("First this.\n\nThen that.");
    await world.call("putAgent", { agent: "api", direction: "Be thorough" });
    expect((await delegate("First this.\n\nThen that.")).run).toBe(run);
    await expect(delegate("Then that.")).rejects.toThrow(/objective differs/);
    expect(runner.commands).toHaveLength(1);
  });

  it("takes the same objective and no other when format 1 stored it behind its directions", async () => {
    const world = await startWorld();
    await world.call("putAgent", { agent: "api", engine: "none" });
    const delegate = (text) => world.call("delegate", { agent: "api", text, key: "k" });
    const { run } = await delegate("work");
    const { version } = await world.run(world.store.get("objectives", run));
    const document = { run, text: "Standing direction from the owner: Be brief\n\nwork" };
    await world.run(world.store.commit([{ op: "put", collection: "objectives", key: run, version, document }]));
    expect((await delegate("work")).run).toBe(run);
    await expect(delegate("rest")).rejects.toThrow(/objective differs/);
  });
});

describe("a new agent with a removed one's name", () => {
  const replace = async (world, agent) => {
    await world.call("removeAgent", { agent });
    await addLead(world, agent);
  };

  it("gets none of its messages, runs, filings, feedback or marks", async () => {
    const world = await startWorld();
    const call = (operation, input = {}) => world.call(operation, input, asAgent("dev"));
    await addLead(world, "dev");
    await world.call("send", { to: "dev", text: "read" });
    await use(world, "dev", "read_messages");
    const message = await world.call("send", { to: "dev", text: "unread" });
    await world.report("old", { type: "started" }, {}, asAgent("dev"));
    await use(world, "dev", "record_feedback", { text: "Too slow" });
    const filing = await use(world, "dev", "github_create_issue", { title: "Slow", body: "Very." });
    await world.pass(hour / 2);
    const seen = async () => [
      await call("listMessages", { all: true }),
      await call("listRuns", { agent: "dev" }),
      await call("listFilings", { all: true }),
      await call("listFeedback"),
      (await call("status")).marks,
      (await call("status")).runs,
      (await use(world, "dev", "read_messages", { again: true })).messages,
    ];
    for (const records of await seen()) expect(records).not.toEqual([]);

    await replace(world, "dev");
    expect((await seen()).flat()).toEqual([]);
    expect((await use(world, "dev", "read_messages")).messages).toEqual([]);
    await expect(call("getMessage", { message: message.id })).rejects.toMatchObject({ code: "not-found" });
    await expect(call("getFiling", { filing: filing.id })).rejects.toMatchObject({ code: "not-found" });
    await expect(call("cancel", { run: "old" })).rejects.toMatchObject({ code: "not-found" });
    await expect(world.report("old", ended, {}, asAgent("dev"))).rejects.toMatchObject({ code: "forbidden" });
    expect((await world.call("setConsent", { agent: "dev", connector: "github", repository })).released).toEqual([]);
  });

  it.each(["lead", "dev"])("has used no keys, as the %s", async (replaced) => {
    const world = await startWorld();
    await addLead(world, "lead");
    await addLead(world, "dev");
    const give = async () => {
      await world.call("putAgent", { agent: "dev", lead: "lead" });
      const { run } = await use(world, "lead", "delegate_goal", { agent: "dev", goal: "work", key: "k" });
      await world.call("cancel", { run });
      return [run, (await use(world, "lead", "send_message", { to: "dev", text: "hello", key: "k" })).id];
    };
    const first = await give();
    await replace(world, replaced);
    expect(new Set([...first, ...(await give())]).size).toBe(4);
  });

  it("finds its own runs in a limited list, behind those of the removed one", async () => {
    const world = await startWorld();
    await addLead(world, "dev");
    await world.report("old", { type: "started" }, { agent: "dev" });
    await replace(world, "dev");
    await world.report("new", { type: "started" }, { agent: "dev" });
    expect(await world.call("listRuns", { limit: 1 }, asAgent("dev"))).toMatchObject([{ id: "new" }]);
  });
});

describe("a token", () => {
  it.each(["before", "after"])("of a runner gets no run of the owner's by adding its name %s", async (when) => {
    const world = await startWorld();
    const register = () => world.call("putAgent", { agent: "deploy", engine: "codex" }, box);
    if (when === "before") await register();
    await world.report("d1", { type: "started" }, { agent: "deploy" });
    if (when === "after") await expect(register()).rejects.toMatchObject({ code: "forbidden" });
    await (await world.connect("box", ["deploy"])).event("d1", ended);
    await expect(world.report("d1", ended, {}, box)).rejects.toMatchObject({ code: "forbidden" });
    for (const read of ["getRun", "getRunLog", "getRunTimeline"]) {
      await expect(world.call(read, { run: "d1" }, box)).rejects.toMatchObject({ code: "not-found" });
    }
    expect(await world.call("listRuns", {}, box)).toEqual([]);
    expect(JSON.stringify(await world.call("status", {}, box))).not.toContain("d1");
    expect((await world.card("d1")).status).toBe("running");
  });

  it("of an agent cannot report on the run that its runner drives", async () => {
    const world = await startWorld();
    await world.addAgent("api");
    const runner = await world.connect("box", ["api"]);
    const { run } = await world.call("delegate", { agent: "api", text: "work" });
    await runner.event(run, { type: "started" });
    for (const event of [ended, { type: "heartbeat" }]) {
      await expect(world.report(run, event, {}, asAgent("api"))).rejects.toThrow(/Only its runner/);
    }
    expect((await world.card(run)).status).toBe("running");
  });
});

it.each(["tlr", "trl", "ltr", "lrt", "rtl", "rlt"])(
  "leaves no token or lead of a removed agent when three changes read together and commit as %s",
  async (order) => {
    const gates = new Map();
    const world = await startWorld({}, (store) => ({
      ...store,
      commit: (changes, scans) => {
        const [written] = changes.filter(({ op }) => op !== "check");
        const who = changes.some(({ op }) => op === "delete") ? "r" : { tokens: "t", agents: "l" }[written?.collection];
        const gate = gates.get(who);
        if (gate) gate.reached = true;
        return Effect.andThen(gate ? Effect.promise(() => gate.promise) : Effect.void, store.commit(changes, scans));
      },
    }));
    await addLead(world, "boss");
    await addLead(world, "dev");
    for (const who of order) gates.set(who, Promise.withResolvers());
    const calls = Promise.allSettled([
      world.call("createToken", { kind: "agent", name: "boss" }),
      world.call("putAgent", { agent: "dev", lead: "boss" }),
      world.call("removeAgent", { agent: "boss" }),
    ]);
    await world.pass(0);
    expect([...gates.values()].map(({ reached }) => reached)).toEqual([true, true, true]);
    for (const gate of gates.values()) {
      gate.resolve();
      await world.pass(0);
    }
    await calls;
    expect(await everything(world, "tokens")).toEqual([]);
    expect((await everything(world, "agents")).map(({ name, lead }) => [name, lead])).toEqual([["dev", undefined]]);
  },
);
