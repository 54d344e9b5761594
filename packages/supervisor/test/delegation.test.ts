import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asAgent, hour, minute, startWorld } from "./fixture.ts";

const completed = { type: "ended", status: "completed", outcome: "done" };
const starts = (runner) => runner.commands.filter((command) => command.type === "start").map((command) => command.run);

const withRunner = async (settings) => {
  const world = await startWorld(settings);
  await world.addAgent("api");
  const runner = await world.connect("box", ["api"]);
  const delegate = async (text = "work", more = {}) =>
    (await world.call("delegate", { agent: "api", text, ...more })).run;
  return { world, runner, delegate };
};

describe("admission", () => {
  it("does exactly what status said that it would", async () => {
    const moves = ["delegate", "delegate", "connect", "signed-out", "drop", "finish", "spend", "wait", "cancel", "pin"];
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...moves), { minLength: 6, maxLength: 14 }), async (script) => {
        const world = await startWorld({ maxQueuedRuns: 2 });
        await world.addAgent("api", { budget: { tokenCeiling: 20, enforced: true } });
        let runner = await world.connect("box", ["api"]);
        const open = async () => (await world.call("listRuns")).map((card) => card.id);
        for (const move of [...script, "delegate"]) {
          const [first] = await open();
          if (move === "connect" || move === "signed-out") {
            const offer = { engineState: move === "connect" ? "ready" : move };
            runner = await world.connect("box", ["api"], { offer, runs: await open() });
          }
          if (move === "drop") await runner.close();
          if (move === "finish" && first) await runner.event(first, completed);
          if (move === "cancel" && first) await world.call("cancel", { run: first });
          if (move === "spend") await world.call("reportUsage", { agent: "api", tokens: 10 });
          if (move === "wait") await world.pass(2 * minute);
          if (move === "pin") await world.call("putAgent", { agent: "api", pin: script.length % 2 ? "box" : "other" });
          if (move !== "delegate") continue;
          const [{ admission }] = (await world.call("status")).agents;
          const did = await world.call("delegate", { agent: "api", text: "work" }).catch((error) => error);
          seen.add(admission.action);
          if (admission.action === "refuse") expect(did.message).toContain(admission.reason);
          else expect(did).toMatchObject({ action: admission.action, position: admission.position });
          if (admission.action === "start") expect(starts(runner)).toContain(did.run);
        }
      }),
      { seed: 3, numRuns: 60 },
    );
    expect([...seen].sort()).toEqual(["queue", "refuse", "start"]);
  });

  it("names the machine and the command when the runner has gone", async () => {
    const { world, runner, delegate } = await withRunner();
    await runner.close();
    await world.pass(2 * minute);
    await expect(delegate()).rejects.toThrow(/box.*runwarden runner --hub http:\/\/hub.test --name box$/);
  });

  it("returns the first run for a repeated key", async () => {
    const { runner, delegate } = await withRunner();
    const run = await delegate("work", { key: "k" });
    expect(await delegate("work", { key: "k" })).toBe(run);
    expect(starts(runner)).toEqual([run]);
  });

  it("refuses a cycle, and a second lead", async () => {
    const world = await startWorld();
    await world.addAgent("a");
    await world.addAgent("b", { lead: "a" });
    await world.addAgent("c", { lead: "b" });
    await expect(world.addAgent("a", { lead: "c" })).rejects.toThrow(/cycle/);
    await expect(world.addAgent("c", { lead: "a" })).rejects.toThrow(/another lead/);
  });
});

describe("the claim", () => {
  it("passes down the queue in order, skipping a cancelled run", async () => {
    const { world, runner, delegate } = await withRunner();
    const [a, b, c] = [await delegate(), await delegate(), await delegate()];
    await world.call("cancel", { run: b });
    expect((await world.call("getRun", { run: c })).position).toBe(1);
    expect(starts(runner)).toEqual([a]);
    await runner.event(a, completed);
    expect(starts(runner)).toEqual([a, c]);
    expect((await world.card(b)).status).toBe("cancelled");
  });

  it("lets a swept run come back until a newer one has started", async () => {
    const { world, runner, delegate } = await withRunner({ timings: { pingEveryMs: 10 * minute } });
    const old = await delegate();
    await runner.event(old, { type: "started" });
    await world.pass(3.5 * hour);
    expect((await world.card(old)).status).toBe("interrupted");
    await runner.event(old, { type: "heartbeat" });
    expect((await world.call("status")).agents[0].busy).toBe(true);

    await world.pass(3.5 * hour);
    const next = await delegate();
    await runner.event(old, { type: "heartbeat" });
    expect((await world.call("listRuns")).map((card) => card.id)).toEqual([next]);
    await runner.event(old, completed);
    expect((await world.card(old)).status).toBe("completed");
    expect((await world.call("status")).agents[0].busy).toBe(true);
  });

  it("does not exist for a stalled run that reports for itself, and unstick says only that", async () => {
    const world = await startWorld();
    await world.call("putAgent", { agent: "ci", engine: "none" });
    const started = { run: "deploy", source: "ci", seq: 1, agent: "ci", ageMs: 3_600_000, event: { type: "started" } };
    await world.call("report", { events: [started] });
    const { message } = await world.call("unstick", { agent: "ci" });
    expect(message).toBe("ci has no claim to release, and nothing to retry.");
  });

  it("is released by unstick only when its run is not working", async () => {
    const { world, runner, delegate } = await withRunner();
    const [a, b] = [await delegate(), await delegate()];
    await runner.event(a, { type: "started" });
    expect((await world.call("unstick", { agent: "api" })).message).toContain("it is working");
    await world.pass(16 * minute);
    expect((await world.call("unstick", { agent: "api" })).message).toContain(`Released the claim of run ${a}`);
    expect(starts(runner)).toEqual([a, b]);
    expect(runner.commands.map((command) => command.type)).not.toContain("cancel");
    expect(await world.marks()).toEqual([]);
  });

  it("marks a released run that its runner still has, until a cancel frees the agent", async () => {
    const { world, runner, delegate } = await withRunner();
    const run = await delegate();
    await runner.event(run, { type: "started" });
    await world.pass(16 * minute);
    await world.call("unstick", { agent: "api" });
    await runner.event(run, { type: "heartbeat" });
    expect(await world.marks()).toMatchObject([{ cause: "outlived", remedy: `runwarden cancel ${run}` }]);
    await world.call("cancel", { run });
    expect(runner.commands.at(-1)).toMatchObject({ type: "cancel", run });
    await runner.event(run, { type: "ended", status: "cancelled" });
    expect(await world.marks()).toEqual([]);
  });

  it("fails a run whose engine would not start, with the cause", async () => {
    const { world, runner, delegate } = await withRunner();
    runner.reply = () => ({ outcome: "refused", why: "codex exited with code 2" });
    expect(await world.card(await delegate())).toMatchObject({
      status: "failed",
      outcome: expect.stringContaining("code 2"),
    });
  });
});

describe("runners", () => {
  it("looks up a start whose answer was lost, instead of sending it again", async () => {
    const { world, runner, delegate } = await withRunner();
    runner.reply = () => undefined;
    const run = await delegate();
    await runner.close();
    const again = await world.connect("box", ["api"], { resumed: true, runs: [run] });
    await world.pass(2_000);
    expect(again.commands).toEqual([{ type: "lookup", id: run, round: 0 }]);
  });

  it("refuses a second runner of one name, and after a takeover the first", async () => {
    const { world, runner, delegate } = await withRunner();
    const run = await delegate();
    await runner.event(run, { type: "started" });
    const rival = { instance: "i2", spool: "s2" };
    expect((await world.connect("box", ["api"], rival)).frames).toMatchObject([{ reason: "name-taken" }]);
    await world.connect("box", ["api"], { ...rival, force: true });
    expect(runner.frames.at(-1)).toMatchObject({ reason: "superseded" });
    expect((await world.connect("box", ["api"], { resumed: true, runs: [run] })).frames).toMatchObject([
      { reason: "superseded" },
    ]);
    expect((await world.card(run)).status).toBe("interrupted");
    expect((await world.call("status")).agents[0].connectivity.canWork).toBe(true);
  });

  it("ignores what a runner says about another runner's agents", async () => {
    const { world, delegate } = await withRunner();
    const run = await delegate();
    const other = await world.connect("other", ["api"], { offer: { tokenHash: "0".repeat(64) } });
    await other.report(
      { type: "event", run, event: completed },
      { type: "usage", agent: "api", tokens: 9, cost: 9 },
      { type: "opened", run: "forged", agent: "api", title: "" },
    );
    const { agents, runs } = await world.call("status");
    expect(runs).toMatchObject([{ id: run, status: "queued" }]);
    expect(agents[0]).toMatchObject({ usage: { tokens: 0 }, connectivity: { node: "box" } });
    expect(await world.call("listTokens")).toEqual([]);
    const takeOver = world.call("putAgent", { agent: "api", engine: "codex" }, { kind: "runner", name: "other" });
    await expect(takeOver).rejects.toMatchObject({ code: "forbidden" });
  });

  it("shows an incompatible runner as a blocker", async () => {
    const world = await startWorld();
    await world.addAgent("api");
    expect((await world.connect("box", [], { protocol: 99 })).frames).toMatchObject([{ reason: "incompatible" }]);
    expect((await world.call("status")).agents[0].connectivity).toMatchObject({
      canWork: false,
      message: expect.stringMatching(/protocol|compatible/),
    });
  });
});

describe("tokens", () => {
  it("are stored hashed, and stop working when revoked or when their agent is removed", async () => {
    const world = await startWorld();
    await world.addAgent("api");
    const agent = await world.call("createToken", { kind: "agent", name: "api" });
    const runner = await world.call("createToken", { kind: "runner", name: "box" });
    expect(await world.authenticate(agent.token)).toMatchObject(asAgent("api"));
    expect(JSON.stringify(await world.run(world.store.scan("tokens", "all")))).not.toContain(agent.token);
    await world.call("revokeToken", { id: runner.id });
    await world.call("removeAgent", { agent: "api" });
    for (const { token } of [agent, runner])
      await expect(world.authenticate(token)).rejects.toMatchObject({ code: "unauthorized" });
  });
});

it("does not blame the engine when a live runner is not set up for an agent", async () => {
  const world = await startWorld();
  await world.call("putAgent", { agent: "api", engine: "codex", runner: "box" });
  await world.connect("box", []);
  const [agent] = (await world.call("status")).agents;
  expect(agent).toMatchObject({ offered: false, connectivity: { canWork: false } });
  expect(agent.connectivity.message).toBe("The runner on box is not set up to run this agent. Add the agent there.");
});
