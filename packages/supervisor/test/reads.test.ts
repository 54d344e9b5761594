/** What an answer costs, counted in the records and characters that the store gives for it. */
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { asAgent, startWorld } from "./fixture.ts";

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
