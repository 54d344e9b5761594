/** What an answer costs, counted in the records and characters that the store gives for it. */
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { asAgent, expectItsPart, hour, startWorld } from "./fixture.ts";

/** `world.reading(work)` says what the store gave while `work` ran. */
const startCounting = async (settings = {}) => {
  let given = [];
  const noted = (read) => Effect.tap(read, (found) => Effect.sync(() => given.push(...[found ?? []].flat())));
  const world = await startWorld(settings, (store) => ({
    ...store,
    get: (...args) => noted(store.get(...args)),
    scan: (...args) => noted(store.scan(...args)),
  }));
  const reading = async (work) => {
    given = [];
    const answer = await work();
    return { answer, records: given.length, characters: JSON.stringify(given).length };
  };
  return { ...world, reading };
};

describe("a long message", () => {
  const text = `Review this log.\n${"GET /login 500 in 31 ms\n".repeat(2_000)}Say what broke.`;

  it("is not read by status, the list of messages, the sweep or the marks", async () => {
    const world = await startCounting();
    await world.addAgent("away");
    await world.call("putAgent", { agent: "collector", engine: "none" });
    for (const to of ["away", "collector"]) await world.call("send", { to, text });

    const { answer, characters } = await world.reading(async () => {
      await world.sweep();
      await world.call("status");
      await world.call("status", { agent: "away" });
      return world.call("listMessages");
    });

    expect(answer.map(({ excerpt }) => excerpt)).toEqual(
      Array(2).fill(expect.stringMatching(/^“Review this log\..*Say what broke\.”$/)),
    );
    expect(characters).toBeLessThan(text.length / 2);
  });

  it("reaches an engine whole, and is the title and the objective of the run that it opens", async () => {
    const world = await startWorld();
    await world.addAgent("dev");
    const runner = await world.connect("box", ["dev"]);
    const { id } = await world.call("send", { to: "dev", text, key: "log" });

    const [{ run, text: delivered }] = runner.commands;
    expect(delivered).toBe(text);
    expect((await world.card(run)).title).toMatch(/^Review this log\. GET/);
    expect((await world.call("getResult", { run })).objective).toBe(text);
    expect((await world.call("getMessage", { message: id })).text).toBe(text);
    expect((await world.call("send", { to: "dev", text, key: "log" })).id).toBe(id);
    const changed = text.replace("\nGET /login 500 in 31 ms\nSay", "\nSay");
    await expect(world.call("send", { to: "dev", text: changed, key: "log" })).rejects.toThrow("whose text differs");
  });

  it("is collected whole, without the texts of all that wait behind it", async () => {
    const world = await startCounting();
    await world.call("putAgent", { agent: "collector", engine: "none" });
    for (let n = 0; n < 10; n++) await world.call("send", { to: "collector", text: `${n} ${text}` });
    const collect = (input) => world.call("callTool", { tool: "read_messages", input }, asAgent("collector"));

    const { answer, characters } = await world.reading(() => collect({}));

    expect(answer).toMatchObject({ messages: [{ text: `0 ${text}` }], more: 9 });
    expect(characters).toBeLessThan(3 * text.length);
    expect((await collect({ again: true })).messages).toEqual(answer.messages);
  });
});

describe("a question about a few agents", () => {
  const waitingFor = (peer) => ({ type: "parked", reason: "peer", peer });

  /** A lead with a subordinate and a peer, among strangers that each have an order, a message and a marked run. */
  const startTeam = async (strangers) => {
    const world = await startCounting();
    await world.addAgent("peer");
    await world.addAgent("boss", { role: "lead", mayAsk: ["peer"] });
    await world.addAgent("dev", { lead: "boss" });
    const names = Array.from({ length: strangers }, (_, n) => `stranger-${n}`);
    for (const agent of names) await world.addAgent(agent);
    await world.connect("box", ["boss", "dev", "peer", ...names], { reply: () => ({ outcome: "retry", why: "No." }) });
    for (const agent of ["dev", ...names]) {
      await world.call("delegate", { agent, text: "Work" });
      await world.call("send", { to: agent, text: "Hello" });
      await world.report(`r-${agent}`, { type: "parked", reason: "human", id: "q" }, { agent });
    }
    await world.sweep();
    return world;
  };

  it("reads no more among many strangers than among few", async () => {
    const tool = (name, input) => ["callTool", { tool: name, input }, asAgent("boss")];
    const questions = [
      ["status", { agent: "dev" }],
      ["getRun", { run: "r-dev" }],
      ["getResult", { run: "r-dev" }],
      ["getRunTree", { run: "r-dev" }],
      ["listRuns", {}, asAgent("boss")],
      ["listMessages", {}, asAgent("boss")],
      tool("list_subordinates", {}),
      tool("subordinate_status", {}),
      tool("subordinate_status", { agent: "dev" }),
      tool("check_work", { agent: "dev" }),
      tool("check_delegation", { run: "r-dev" }),
      tool("delegate_goal", { agent: "peer", goal: "Review" }),
      ["delegate", { agent: "dev", text: "More" }],
    ];
    const costs = async (strangers) => {
      const world = await startTeam(strangers);
      const records = [];
      for (const question of questions) records.push((await world.reading(() => world.call(...question))).records);
      return records;
    };

    expect(await costs(12)).toEqual(await costs(1));
  });

  it("has the same answer as the whole status, for a cycle through other agents and a dismissed mark too", async () => {
    const world = await startTeam(2);
    await world.report("a", waitingFor("b"), { agent: "dev" });
    await world.report("b", waitingFor("c"), { agent: "stranger-0" });
    await world.report("c", waitingFor("a"), { agent: "unregistered" });
    await world.pass(1_000);
    await world.call("dismiss", { mark: (await world.marks()).find(({ subject }) => subject.id === "r-dev").key });
    await world.pass(1_000);

    const whole = await world.call("status");

    expect(whole.marks).toContainEqual(expect.objectContaining({ agent: "dev", cause: "wait_cycle" }));
    for (const agent of ["boss", "dev", "stranger-0", "unregistered"]) await expectItsPart(world, whole, agent);
    const ofTeam = ({ agent }) => agent === "boss" || agent === "dev";
    expect(await world.call("status", {}, asAgent("boss"))).toMatchObject({
      agents: whole.agents.filter(({ name }) => name === "boss" || name === "dev"),
      runs: whole.runs.filter(ofTeam),
      marks: whole.marks.filter(ofTeam),
      dismissed: whole.dismissed,
    });
  });
});

describe("a search of history", () => {
  /** Five old failures, then the successes, then three runs of the last hour, of which one began first of all. */
  const startHistory = async (successes) => {
    const world = await startCounting();
    const end = (status, ...runs) =>
      world.call("report", {
        events: runs.map((run) => ({ run, agent: "chat", source: "end", seq: 1, event: { type: "ended", status } })),
      });
    await world.report("long", { type: "parked", reason: "human", id: "q" }, { agent: "chat" });
    await end("failed", "f1", "f2", "f3", "f4", "f5");
    for (let first = 0; first < successes; first += 10) {
      await world.pass(1);
      await end("completed", ...Array.from({ length: 10 }, (_, n) => `ok-${first + n}`));
    }
    await world.pass(hour);
    await end("cancelled", "new", "long");
    await world.report("open", { type: "started" }, { agent: "chat" });
    await world.sweep();
    return world;
  };

  it("reads no more of a long history than of a short one, whichever filter is the narrow one", async () => {
    const search = async (successes) => {
      const world = await startHistory(successes);
      const since = (await world.now()) - hour / 2;
      const failures = ["f5", "f4", "f3", "f2", "f1"];
      const records = [];
      for (const [query, expected] of [
        [{ status: "failed" }, failures],
        [{ status: "failed", agent: "chat" }, failures],
        [{ status: "failed", state: "ended" }, failures],
        [{ status: "failed", state: "ended", after: "f3" }, ["f2", "f1"]],
        [{ since }, ["open", "new", "long"]],
        [{ since, agent: "chat", after: "new" }, ["long"]],
        [{ since, status: "completed" }, []],
        [{ since, state: "ended" }, ["new", "long"]],
        [{ agent: "nobody", status: "completed" }, []],
      ]) {
        const read = await world.reading(() => world.call("listRuns", { ...query, limit: 6 }));
        expect(
          read.answer.map(({ id }) => id),
          JSON.stringify(query),
        ).toEqual(expected);
        records.push(read.records);
      }
      return records;
    };

    expect(await search(120)).toEqual(await search(60));
  });
});

describe("a long inbox", () => {
  const withInbox = async (count) => {
    const world = await startCounting();
    await world.call("putAgent", { agent: "collector", engine: "none" });
    for (let n = 0; n < count; n++) await world.call("send", { to: "collector", text: `Review change ${n}.` });
    const collect = () => world.call("callTool", { tool: "read_messages", input: {} }, asAgent("collector"));
    return { world, collect };
  };

  it("makes a call of read_messages no dearer", async () => {
    const [shorter, longer] = [await withInbox(300), await withInbox(900)];
    expect((await longer.world.reading(longer.collect)).records).toBe(
      (await shorter.world.reading(shorter.collect)).records,
    );
  });

  it("is collected whole and in order, with what is left counted up to 100", async () => {
    const { collect } = await withInbox(250);
    const replies = [await collect(), await collect(), await collect()];
    expect(replies.map(({ more }) => more)).toEqual([100, 50, 0]);
    expect(replies.flatMap(({ messages }) => messages.map(({ text }) => text))).toEqual(
      Array.from({ length: 250 }, (_, n) => `Review change ${n}.`),
    );
  });
});
