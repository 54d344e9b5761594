import { describe, expect, it } from "vitest";
import { asAgent, minute, startWorld } from "./fixture.ts";

const ended = (status, outcome = "") => ({ type: "ended", status, outcome });

const withAgent = async (agent = {}, settings = {}, offer = {}) => {
  const world = await startWorld({ ...settings, timings: { sweepEveryMs: minute, ...settings.timings } });
  await world.addAgent("boss", { role: "lead" });
  await world.addAgent("dev", agent);
  const runner = await world.connect("box", ["boss", "dev"], { offer });
  const start = async () => {
    const { run } = await world.call("delegate", { agent: "dev", text: "Work" });
    await runner.event(run, { type: "started", streams: true });
    await runner.event(run, { type: "instruction", n: 1 });
    return run;
  };
  const beat = async (run, minutes) => {
    for (let passed = 0; passed < minutes; passed++) {
      await runner.event(run, { type: "heartbeat" });
      await world.pass(minute);
    }
  };
  const sent = (type) => runner.commands.filter((command) => command.type === type);
  const causes = async () => (await world.marks()).map(({ cause }) => cause);
  const dev = async () => (await world.call("status", { agent: "dev" })).agents[0];
  return { world, runner, start, beat, sent, causes, dev };
};

describe("an agent", () => {
  it("can say that it failed, which stands when its turn ends", async () => {
    const { world, runner, start } = await withAgent();
    const run = await start();
    await world.call(
      "callTool",
      { tool: "report_progress", input: { text: "No access.", status: "failed" } },
      asAgent("dev"),
    );
    expect((await world.card(run)).status).toBe("running");
    await runner.event(run, ended("completed", "I give up."));
    expect(await world.card(run)).toMatchObject({ status: "failed", outcome: expect.stringContaining("No access.") });
    expect((await world.call("getResult", { run })).answer).toBe("I give up.");
  });

  it("that cannot pay holds its queue under a mark, until it is unstuck", async () => {
    const { world, runner, start, sent, causes, dev } = await withAgent();
    const run = await start();
    const { run: next } = await world.call("delegate", { agent: "dev", text: "More" });
    await runner.report(
      { type: "cannot_pay", agent: "dev", why: "Credit balance is too low" },
      { type: "event", run, event: ended("failed") },
    );
    await world.pass(10 * minute);
    expect([sent("start").length, await causes()]).toEqual([1, expect.arrayContaining(["cannot_pay"])]);
    expect(await dev()).toMatchObject({
      availability: "blocked",
      connectivity: { message: expect.stringContaining("too low") },
    });
    await world.call("unstick", { agent: "dev" });
    expect([sent("start").at(-1).run, await causes()]).toEqual([next, ["failed"]]);
  });

  it("is marked at its third failure in a row, until a run completes", async () => {
    const { runner, start, causes } = await withAgent();
    const seen = [];
    for (const status of ["failed", "failed", "completed", "failed", "failed", "cancelled", "failed", "completed"]) {
      await runner.event(await start(), ended(status));
      seen.push((await causes()).includes("failing"));
    }
    expect(seen).toEqual([false, false, false, false, false, false, true, false]);
  });

  it("is marked when it passes its budget in the middle of a run", async () => {
    const { runner, start, causes } = await withAgent({ budget: { spendCeiling: 1, enforced: true } });
    const run = await start();
    await runner.report({ type: "usage", agent: "dev", run, tokens: 1, cost: 0.9 });
    expect(await causes()).toEqual([]);
    await runner.report({ type: "usage", agent: "dev", run, tokens: 1, cost: 0.2 });
    expect(await causes()).toEqual(["over_budget"]);
  });

  it("is marked once after 20 rounds of thanks with its lead, and no more when a person speaks", async () => {
    const { world, runner, sent, causes } = await withAgent({ lead: "boss" });
    const takeTurn = async (reply) => {
      const { id, run } = sent("deliver").at(-1);
      await runner.report(
        { type: "event", run, event: { type: "instruction", n: 1 } },
        { type: "receipt", message: id, state: "consumed" },
      );
      await reply?.();
      return () => runner.event(run, ended("completed", "Noted."));
    };
    const thank = () => world.call("send", { to: "dev", text: "Thanks." }, asAgent("boss"));
    await thank();
    for (let round = 1; round < 20; round++) {
      expect(await causes()).toEqual([]);
      await (await takeTurn())();
      await (await takeTurn(thank))();
    }
    expect(await causes()).toEqual(["ping_pong"]);
    await takeTurn();
    await world.call("send", { to: "dev", text: "Stop that." });
    expect(await causes()).toEqual([]);
  });

  it("is marked when it only asked a question, and nobody would read it", async () => {
    const { runner, start, causes } = await withAgent();
    const run = await start();
    await runner.report(
      { type: "evidence", run, evidence: { toolCalls: 0 } },
      { type: "event", run, event: ended("completed", "Which file?") },
    );
    expect(await causes()).toEqual(["only_asked"]);
  });

  it("cannot work while its runner answers pings and no orders, but can while one order is merely slow", async () => {
    const { world, runner, dev } = await withAgent();
    runner.reply = ({ id }) => (id === "m-none" ? { outcome: "retry" } : undefined);
    await world.call("delegate", { agent: "dev", text: "Work" });
    const after = async (minutes) => {
      for (let passed = 0; passed < minutes * 2; passed++) await world.pass(minute / 2);
      return (await dev()).connectivity.canWork;
    };
    expect(await after(3)).toBe(true);
    runner.reply = () => undefined;
    expect(await after(4)).toBe(false);
    runner.reply = () => ({ outcome: "retry" });
    expect(await after(2)).toBe(true);
  });

  it("does not get a message that a hook blocks, and its sender is told why", async () => {
    const { world, runner } = await withAgent();
    const { id } = await world.call("send", { to: "dev", text: "Deploy" });
    await runner.report({ type: "receipt", message: id, state: "blocked", why: "No deploys on Friday" });
    expect(await world.call("getMessage", { message: id })).toMatchObject({
      state: "failed",
      sentence: expect.stringMatching(/Friday$/),
      mayHaveArrived: false,
    });
  });
});

describe("a stalled run", () => {
  it("is only told to its lead, once, without leave to recover", async () => {
    const { start, beat, sent } = await withAgent({ lead: "boss" });
    await beat(await start(), 45);
    expect([sent("recover"), sent("cancel"), sent("deliver")]).toMatchObject([
      [],
      [],
      [{ agent: "boss", text: expect.stringContaining("Stalled") }],
    ]);
  });

  it("is interrupted, restarted, then stopped and marked, each once and each in its log", async () => {
    const { world, runner, start, beat, sent, causes } = await withAgent({ lead: "boss", recover: true });
    const run = await start();
    await beat(run, 45);
    expect([sent("recover").map(({ step }) => step), sent("cancel").length]).toEqual([["interrupt", "restart"], 1]);
    await runner.event(run, ended("cancelled"));
    const { events } = await world.call("getRunLog", { run });
    expect(events.flatMap(({ step }) => step ?? [])).toEqual(["interrupt", "restart", "stop"]);
    expect(await causes()).toContain("stopped");
  });

  it("is left alone in a terminal that a person types in", async () => {
    const { start, beat, sent } = await withAgent({ recover: true }, {}, { input: "terminal" });
    await beat(await start(), 45);
    expect([sent("recover"), sent("cancel")]).toEqual([[], []]);
  });
});

describe("a run that its runner's crash cut off", () => {
  const cutOff = async (agent, reply) => {
    const scene = await withAgent(agent);
    const run = await scene.start();
    if (reply) scene.runner.reply = reply;
    await scene.runner.report({ type: "cut_off", run }, { type: "event", run, event: ended("interrupted") });
    return { ...scene, run };
  };

  it("ends, without leave to recover", async () => {
    const { world, run, sent } = await cutOff({});
    expect([(await world.card(run)).status, sent("recover")]).toEqual(["interrupted", []]);
  });

  it("goes on as the same run, with it", async () => {
    const { world, runner, run, sent } = await cutOff({ recover: true });
    expect([await world.card(run), sent("recover")]).toMatchObject([
      { health: "waiting" },
      [{ step: "resume", run, instructions: 1 }],
    ]);
    await runner.event(run, { type: "instruction", n: 2 });
    await runner.event(run, ended("completed"));
    expect([(await world.card(run)).status, await world.marks()]).toEqual(["completed", []]);
  });

  it("ends under a mark if it cannot be resumed", async () => {
    const { world, run, causes } = await cutOff({ recover: true }, () => ({
      outcome: "refused",
      why: "no conversation",
    }));
    expect([await world.card(run), await causes()]).toMatchObject([
      { outcome: expect.stringContaining("no conversation") },
      ["interrupted"],
    ]);
  });
});

it("brings a dismissed mark back, and lists it meanwhile", async () => {
  const { world, runner, start } = await withAgent();
  await runner.event(await start(), { type: "parked", reason: "human", id: "q" });
  const [{ key }] = await world.marks();
  await world.call("dismiss", { mark: key });
  expect(await world.call("status")).toMatchObject({ marks: [], dismissed: [{ key }], questions: [{ id: "q" }] });
  await world.call("undismiss", { mark: key });
  expect(await world.call("status")).toMatchObject({ marks: [{ key }], dismissed: [] });
});
