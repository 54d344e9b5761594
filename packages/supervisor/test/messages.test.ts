import { limits } from "@runwarden/protocol";
import { describe, expect, it } from "vitest";
import { asAgent, minute, startWorld } from "./fixture.ts";

const completed = { type: "ended", status: "completed", outcome: "Approved." };
const delivered = (runner) => runner.commands.filter((command) => command.type === "deliver");

const team = async (settings) => {
  const world = await startWorld(settings);
  await world.addAgent("api", { role: "lead" });
  await world.addAgent("reviewer", { lead: "api" });
  const runner = await world.connect("box", ["api", "reviewer"]);
  const send = async (text, more) => (await world.call("send", { to: "api", text, ...more })).id;
  const state = async (message) => (await world.call("getMessage", { message })).state;
  const busy = async () => {
    const { run } = await world.call("delegate", { agent: "api", text: "work" });
    await runner.event(run, { type: "instruction", n: 1 });
    return run;
  };
  return { world, runner, send, state, busy };
};

describe("a message", () => {
  it("opens a run for an idle agent, which the next message joins", async () => {
    const { runner, send, state } = await team();
    const [first, second] = [await send("one"), await send("two")];
    const [{ run, ...opening }] = delivered(runner);
    expect(opening).toMatchObject({ id: first, opensAfter: 0 });
    expect([await state(first), await state(second)]).toEqual(["accepted", "queued"]);
    await runner.event(run, { type: "started" });
    expect(delivered(runner)[1]).toEqual({ type: "deliver", id: second, agent: "api", text: "two", round: 0, run });
  });

  it("waits behind one that is held, though they were to go together", async () => {
    const { world, runner, send, state } = await team();
    const ids = [await send("one"), await send("two"), await send("three"), await send("four")];
    const taken = runner.reply;
    runner.reply = (command) => (command.text === "three" ? { outcome: "retry", why: "a dialog is open" } : taken());
    await runner.event(delivered(runner)[0].run, { type: "started" });
    expect(await Promise.all(ids.map(state))).toEqual(["accepted", "accepted", "queued", "queued"]);
    runner.reply = taken;
    await world.pass(2_000);
    expect(runner.commands.map(({ text }) => text)).toEqual(["one", "two", "three", "three", "four"]);
  });

  it("is not in doubt when the link fails before its turn in a backlog", async () => {
    const { runner, send, state } = await team();
    const ids = [await send("one"), await send("two"), await send("three")];
    runner.reply = () => undefined;
    await runner.event(delivered(runner)[0].run, { type: "started" });
    await runner.close();
    expect(await Promise.all(ids.map(state))).toEqual(["accepted", "sent", "queued"]);
  });

  it("can be dropped while one before it is being written", async () => {
    const { world, runner, send } = await team();
    const ids = [await send("one"), await send("two"), await send("three"), await send("four")];
    const taken = runner.reply;
    runner.reply = (command) => (command.text === "two" ? undefined : taken());
    await runner.event(delivered(runner)[0].run, { type: "started" });
    await world.call("dropMessage", { message: ids[2] });
    await runner.send({
      type: "result",
      request: runner.frames.findLast(({ request }) => request).request,
      result: taken(),
    });
    expect(runner.commands.map(({ text }) => text)).toEqual(["one", "two", "four"]);
  });

  it("can be retried when a crash left it behind one in doubt, and its runner is gone", async () => {
    const { world, runner, send } = await team();
    const ids = [await send("one"), await send("two"), await send("three")];
    runner.reply = () => undefined;
    await runner.event(delivered(runner)[0].run, { type: "started" });
    await expect(world.call("retryMessage", { message: ids[2] })).rejects.toThrow(/being written right now/);
    const { document: row } = await world.run(world.store.get("outbox", `inbox:api/${ids[2]}`));
    await world.stop();
    const { version } = await world.run(world.store.get("outbox", row.id));
    await world.run(world.store.commit([{ op: "put", collection: "outbox", key: row.id, version, document: row }]));
    await world.start();
    expect((await world.call("retryMessage", { message: ids[2] })).state).toBe("queued");
  });

  it("leaves the run that it opened able to come back, if it is dropped while in doubt", async () => {
    const { world, runner, send } = await team();
    runner.reply = () => undefined;
    const id = await send("one");
    const [{ run }] = delivered(runner);
    await world.call("dropMessage", { message: id });
    expect((await world.card(run)).status).toBe("failed");
    await runner.event(run, { type: "parked", reason: "human", detail: "May I?" });
    expect(await world.card(run)).toMatchObject({ status: "running", needsYou: true });
  });

  it("does not leave the run that it opened queued for ever when an earlier copy is consumed", async () => {
    const { world, runner, send } = await team();
    runner.reply = () => ({ outcome: "retry", why: "api is still busy" });
    const id = await send("one");
    const [{ run }] = delivered(runner);
    await runner.report({ type: "receipt", message: id, state: "consumed" });
    await world.sweep();
    expect((await world.card(run)).status).toBe("queued");
    await world.pass(11 * minute);
    expect((await world.card(run)).status).toBe("interrupted");
    const next = await send("two");
    expect(delivered(runner).at(-1)).toMatchObject({ id: next, opensAfter: 0 });
  });

  it("is deduplicated by key, and a key cannot swallow another text", async () => {
    const { runner, send } = await team();
    expect(await send("one", { key: "k" })).toBe(await send("one", { key: "k" }));
    await expect(send("two", { key: "k" })).rejects.toThrow(/text differs/);
    expect(delivered(runner)).toHaveLength(1);
  });

  it("stays sent when the answer is lost, and goes again only on proof that it was not written", async () => {
    const { world, runner, send, state, busy } = await team();
    const run = await busy();
    runner.reply = () => undefined;
    const id = await send("one");
    await runner.close();
    expect(await state(id)).toBe("sent");
    const reply = (command) => ({ outcome: command.type === "lookup" ? "retry" : "done" });
    const again = await world.connect("box", ["api"], { resumed: true, runs: [run], reply });
    await world.pass(2_000);
    expect(again.commands.map((command) => command.type)).toEqual(["lookup", "deliver"]);
  });

  it("raises a mark, and is not repeated, when the runner that had it was replaced", async () => {
    const { world, runner, send, busy } = await team();
    await busy();
    runner.reply = () => undefined;
    const id = await send("one");
    const successor = await world.connect("box", ["api"], { instance: "i2", spool: "s2", force: true });
    await world.pass(2_000);
    expect(successor.commands).toEqual([]);
    expect(await world.marks()).toContainEqual(expect.objectContaining({ remedy: `runwarden messages retry ${id}` }));
    await world.call("retryMessage", { message: id });
    expect(delivered(successor)).toMatchObject([{ id, round: 1 }]);
  });

  it("says that it may have arrived, when its recipient is removed while it is being written", async () => {
    const { world, runner, send, busy } = await team();
    const run = await busy();
    runner.reply = () => undefined;
    const [written, waiting] = [await send("one"), await send("two")];
    await runner.event(run, completed);
    await world.call("removeAgent", { agent: "api" });
    const sentenceOf = async (message) => (await world.call("getMessage", { message })).sentence;
    expect(await sentenceOf(waiting)).toBe("Delivery failed. Its recipient was removed.");
    expect(await sentenceOf(written)).toMatch(/was removed\. It may have reached the agent all the same\.$/);
  });

  it("is sent again when the engine dropped it", async () => {
    const { runner, send, busy } = await team();
    const run = await busy();
    const id = await send("steer");
    await runner.report({ type: "receipt", message: id, state: "dropped" }, { type: "event", run, event: completed });
    expect(delivered(runner)).toMatchObject([
      { id, run },
      { id, opensAfter: 0 },
    ]);
  });

  it("expires with a mark that says what held it, and frees the claim that it took", async () => {
    const { world, runner, send, state } = await team();
    runner.reply = () => ({ outcome: "retry", why: "Every tier refused." });
    const id = await send("one", { expiresInMs: minute });
    await world.pass(2 * minute);
    expect(await state(id)).toBe("expired");
    expect(await world.marks()).toMatchObject([
      { cause: "message_expired", message: expect.stringContaining("Every tier") },
    ]);
    expect((await world.call("status", { agent: "api" })).agents[0].busy).toBe(false);
    await world.call("dropMessage", { message: id });
    expect(await world.marks()).toEqual([]);
  });

  it("is refused by name at the depth limit", async () => {
    const { world, runner, send } = await team();
    await runner.close();
    await Promise.all(Array.from({ length: limits.queuedMessagesPerAgent }, (_, n) => send(`m${n}`)));
    await expect(world.call("send", { to: "api", text: "more" })).rejects.toThrow(/queuedMessagesPerAgent/);
  });

  it("cannot go up or across the graph", async () => {
    const { world } = await team();
    await expect(world.call("send", { to: "api", text: "hi" }, asAgent("reviewer"))).rejects.toMatchObject({
      code: "refused",
      message: expect.stringContaining("ask_lead"),
    });
  });
});

describe("a run that asked for a review", () => {
  const waiting = async () => {
    const made = await team();
    const run = await made.busy();
    const review = (
      await made.world.call("delegate", { agent: "reviewer", text: "review", park: true }, asAgent("api"))
    ).run;
    await made.runner.event(review, { type: "started" });
    await made.runner.event(run, completed);
    return { ...made, run, review };
  };

  it("waits when its turn ends, and is woken by the outcome", async () => {
    const { world, runner, run, review } = await waiting();
    expect(await world.card(run)).toMatchObject({ status: "running", health: "waiting" });
    await runner.event(review, completed);
    const [outcome] = delivered(runner);
    expect(outcome).toMatchObject({ agent: "api", run, opensAfter: 1, text: expect.stringContaining("\nApproved.\n") });
    await runner.report(
      { type: "event", run, event: { type: "instruction", n: 2 } },
      { type: "receipt", message: outcome.id, state: "consumed" },
    );
    expect((await world.card(run)).health).toBe("working");
    await runner.event(run, completed);
    expect((await world.card(run)).status).toBe("completed");
  });

  it("becomes stalled, with a mark, when the outcome cannot be delivered", async () => {
    const { world, runner, run, review } = await waiting();
    runner.reply = () => ({ outcome: "retry", why: "Every tier refused." });
    await runner.event(review, completed);
    await world.pass(16 * minute);
    expect((await world.card(run)).health).toBe("stalled");
    expect((await world.marks()).map((mark) => mark.subject.kind).sort()).toEqual(["message", "run"]);
  });

  it("is cancelled by its runner, since the outcome that wakes it may be on its way", async () => {
    const { world, runner, run, review } = await waiting();
    await runner.event(review, completed);
    await world.call("cancel", { run });
    expect(runner.commands.at(-1)).toMatchObject({ type: "cancel", run });
    expect(await world.card(run)).toMatchObject({ status: "running", stopping: true });
    await runner.event(run, { type: "ended", status: "cancelled" });
    expect((await world.card(run)).status).toBe("cancelled");
  });

  it("can come back if the outcome that was dropped had woken it after all", async () => {
    const { world, runner, run, review } = await waiting();
    await runner.event(review, completed);
    await world.call("dropMessage", { message: delivered(runner)[0].id });
    expect((await world.card(run)).status).toBe("interrupted");
    await runner.event(run, { type: "instruction", n: 2 });
    expect((await world.card(run)).health).toBe("working");
  });

  it("survives its runner's restart", async () => {
    const { world, runner, run, review } = await waiting();
    await runner.close();
    const restarted = await world.connect("box", ["api", "reviewer"], { instance: "i2" });
    expect((await world.card(review)).status).toBe("interrupted");
    expect(delivered(restarted)).toMatchObject([{ run, text: expect.stringContaining("nterrupted") }]);
  });
});
