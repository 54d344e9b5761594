import { describe, expect, it } from "vitest";
import { asAgent, minute, startWorld } from "./fixture.ts";

const withRunner = async (hello = {}, agent = {}) => {
  const world = await startWorld();
  await world.addAgent("boss", { role: "lead" });
  await world.addAgent("coder", { lead: "boss", ...agent });
  const runner = await world.connect("box", ["boss", "coder"], hello);
  const start = async (name) => {
    const { run } = await world.call("delegate", { agent: name, text: "Mend it" });
    await runner.event(run, { type: "started", streams: true });
    await runner.event(run, { type: "instruction", n: 1 });
    return run;
  };
  const sent = (type) => runner.commands.filter((command) => command.type === type);
  const askLead = () => world.call("callTool", { tool: "ask_lead", input: { question: "Which?" } }, asAgent("coder"));
  return { world, runner, start, sent, askLead };
};

const completed = { type: "ended", status: "completed" };

describe("a runner", () => {
  it("is told of a run's wait for a peer, and which message ends it", async () => {
    const { world, runner, start, sent } = await withRunner();
    const run = await start("boss");
    const peer = await world.call("delegate", { agent: "coder", text: "Test it", park: true }, asAgent("boss"));
    await runner.event(run, completed);
    await runner.event(peer.run, completed);
    const [outcome] = sent("deliver");
    expect([outcome.settles, sent("awaiting")]).toMatchObject([peer.run, [{ run, waits: [peer.run] }]]);
    await runner.report({ type: "receipt", message: outcome.id, state: "consumed" });
    expect(sent("awaiting").at(-1).waits).toEqual([]);
  });

  it("is told of a second question that was asked before it answered the order about the first", async () => {
    const { runner, start, sent, askLead } = await withRunner();
    await start("coder");
    const { reply } = runner;
    runner.reply = (command) => (command.type === "awaiting" ? undefined : reply(command));
    const questions = [await askLead(), await askLead()].map(({ question }) => question);
    runner.reply = reply;
    const { request } = runner.frames.find(({ command }) => command?.type === "awaiting");
    await runner.send({ type: "result", request, result: { outcome: "done" } });
    expect(sent("awaiting").at(-1).waits).toEqual(questions);
  });
});

describe("a runner that lists no abilities", () => {
  const released = { takes: undefined };

  it("is not told of waits", async () => {
    const { start, sent, askLead } = await withRunner(released);
    await start("coder");
    await askLead();
    expect(sent("awaiting")).toEqual([]);
  });

  it("is sent no step of recovery, and the lead is told instead", async () => {
    const { world, runner, start, sent } = await withRunner(released, { recover: true });
    const run = await start("coder");
    for (let minutes = 0; minutes < 30; minutes++) {
      await world.pass(minute);
      await runner.event(run, { type: "heartbeat" });
    }
    const { events } = await world.call("getRunLog", { run });
    expect([events.flatMap(({ step }) => step ?? []), sent("recover")]).toEqual([["tell_lead"], []]);
  });

  it("is refused a fresh start, and retries a run without one", async () => {
    const { world, runner, start, sent } = await withRunner(released);
    await expect(world.call("delegate", { agent: "coder", text: "Anew", fresh: true })).rejects.toThrow("Upgrade that");
    const run = await start("coder");
    await runner.event(run, { type: "ended", status: "failed" });
    await world.call("retry", { run });
    expect(sent("start").map(({ fresh }) => fresh)).toEqual([undefined, undefined]);
  });

  it("fails a fresh start that was queued before it connected", async () => {
    const { world, runner, start } = await withRunner();
    await start("coder");
    const { run } = await world.call("delegate", { agent: "coder", text: "Anew", fresh: true });
    await runner.close();
    const older = await world.connect("box", ["coder"], { ...released, instance: "i2" });
    expect(await world.card(run)).toMatchObject({ status: "failed", outcome: expect.stringContaining("Upgrade that") });
    expect(older.commands.filter(({ type }) => type === "start")).toEqual([]);
  });
});
