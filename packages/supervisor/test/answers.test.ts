import { describe, expect, it } from "vitest";
import { asAgent, minute, startWorld } from "./fixture.ts";

const refusing = (why) => () => ({ outcome: "refused", why });
const answersTo = (runner) =>
  runner.commands.filter(({ type }) => type === "answer").map(({ question, decision }) => `${question} ${decision}`);

const startAsking = async (...questions) => {
  const world = await startWorld();
  await world.call("putAgent", { agent: "lead", engine: "none", role: "lead" });
  await world.addAgent("api", { lead: "lead" });
  const runner = await world.connect("box", ["api"]);
  const { run } = await world.call("delegate", { agent: "api", text: "work" });
  const ask = (id) => runner.event(run, { type: "parked", reason: "human", id, detail: `May I ${id}?` });
  await runner.event(run, { type: "started" });
  for (const id of questions) await ask(id);
  const answer = (decision, question) => world.call("answer", { run, decision, question });
  return {
    ...world,
    runner,
    id: run,
    ask,
    answer,
    reconnect: (reply) => world.connect("box", ["api"], { runs: [run], ...(reply && { reply }) }),
    /** The engine may have it: the runner goes away before it says. */
    answerUnconfirmed: async (decision) => {
      runner.reply = () => undefined;
      const answering = answer(decision);
      await world.pass(0);
      await world.pass(3_000);
      await answering;
      await runner.close();
    },
    leadReads: async () =>
      (await world.call("callTool", { tool: "read_messages", input: {} }, asAgent("lead"))).messages,
  };
};

describe("an answer", () => {
  it("replaces one that never left, so allow and then deny gives the engine deny", async () => {
    const world = await startAsking("q1");
    await world.runner.close();
    expect((await world.answer("allow")).message).toContain("stored until runner box is back");
    expect((await world.answer("deny")).message).toContain("replaces allow");
    expect(answersTo(await world.reconnect())).toEqual(["q1 deny"]);
  });

  it("is sent once however often it is repeated, and cannot be changed once taken", async () => {
    const world = await startAsking("q1");
    await world.answer("allow");
    await world.answer("allow");
    await expect(world.answer("deny")).rejects.toThrow(/already answered allow/);
    expect(answersTo(world.runner)).toEqual(["q1 allow"]);
  });

  it("cannot be changed once it may have been sent, across a restart", async () => {
    const world = await startAsking("q1");
    await world.answerUnconfirmed("allow");
    await world.stop();
    await world.start();
    await expect(world.answer("deny")).rejects.toThrow(/already answered allow/);
    const runner = await world.reconnect();
    await world.pass(minute);
    expect(answersTo(runner)).toEqual(["q1 allow"]);
  });

  it("cannot be changed when only its second attempt is known to have done nothing", async () => {
    const world = await startAsking("q1");
    await world.answerUnconfirmed("allow");
    const stopping = await world.reconnect(() => ({ outcome: "retry", why: "The runner is stopping." }));
    await world.pass(2_000);
    await stopping.close();
    expect(answersTo(stopping)).toContain("q1 allow");
    await expect(world.answer("deny")).rejects.toThrow(/already answered allow/);
  });

  it("must name one of several open questions, as the mark's remedy does", async () => {
    const world = await startAsking("q1", "q2");
    await expect(world.answer("allow")).rejects.toThrow(/several open questions.*q1.*q2/);
    expect(await world.marks()).toMatchObject([{ remedy: `runwarden answer ${world.id} allow|deny --question=q2` }]);
    await world.answer("deny", "q2");
    await world.runner.event(world.id, { type: "resumed", id: "q2" });
    await expect(world.answer("deny", "q2")).rejects.toThrow(/no such open question/);
    expect(await world.marks()).toMatchObject([{ remedy: `runwarden answer ${world.id} allow|deny` }]);
    expect(answersTo(world.runner)).toEqual(["q2 deny"]);
  });

  it.each(["allow", "deny"])("%s is sent for a new question that has an answered one's id", async (decision) => {
    const world = await startAsking("q1");
    await world.answer("allow");
    await world.runner.event(world.id, { type: "resumed", id: "q1" });
    await world.ask("q1");
    await world.answer(decision);
    expect(answersTo(world.runner)).toEqual(["q1 allow", `q1 ${decision}`]);
  });

  it("that is still waiting does not pass to a new question of the same id", async () => {
    const world = await startAsking("q1");
    world.runner.reply = () => ({ outcome: "retry", why: "Not now." });
    await world.answer("allow");
    await world.runner.event(world.id, { type: "resumed", id: "q1" });
    await world.ask("q1");
    await world.pass(minute);
    expect(answersTo(world.runner)).toEqual(["q1 allow"]);
  });

  it("that is refused fails the call, and the question can be answered again", async () => {
    const world = await startAsking("q1");
    world.runner.reply = refusing("It wants words");
    await expect(world.answer("allow")).rejects.toThrow(/refused.*still open.*It wants words/);
    world.runner.reply = () => ({ outcome: "done" });
    await world.answer("deny");
    expect(answersTo(world.runner)).toEqual(["q1 allow", "q1 deny"]);
  });

  it("that is refused later is on a new mark with its cause, though the old mark was dismissed", async () => {
    const world = await startAsking("q1");
    await world.call("dismiss", { mark: (await world.marks())[0].key });
    await world.runner.close();
    await world.answer("allow");
    const runner = await world.reconnect(refusing("It wants words"));
    expect(await world.marks()).toMatchObject([
      { cause: "person", action: "answer", message: expect.stringContaining("It wants words") },
    ]);
    runner.reply = () => ({ outcome: "done" });
    await world.answer("allow");
    expect(answersTo(runner)).toEqual(["q1 allow", "q1 allow"]);
  });

  it("is not offered for a sign-in", async () => {
    const world = await startAsking();
    await world.runner.event(world.id, { type: "parked", reason: "engine_auth" });
    expect(await world.marks()).toMatchObject([{ cause: "person", action: "dismiss" }]);
    await expect(world.answer("allow")).rejects.toThrow(/no open question/);
  });
});

describe("a refused cancel", () => {
  const toldOwner = [{ cause: "cancel_refused", message: expect.stringContaining("A person types here") }];
  const toldLead = [{ text: expect.stringMatching(/refused to cancel.*A person types here/) }];

  it.each([
    ["the owner, by a mark", undefined, toldOwner, []],
    ["the lead, by a message", asAgent("lead"), [], toldLead],
  ])("reaches %s", async (_, principal, marks, messages) => {
    const world = await startAsking();
    world.runner.reply = refusing("A person types here");
    await world.call("cancel", { run: world.id }, principal);
    expect(await world.marks()).toMatchObject(marks);
    expect(await world.leadReads()).toMatchObject(messages);
  });

  it.each([
    ["the lead", [asAgent("lead"), undefined]],
    ["the owner", [undefined, asAgent("lead")]],
  ])("reaches both when both gave it, %s first", async (_, principals) => {
    const world = await startAsking();
    await world.runner.close();
    for (const principal of principals) await world.call("cancel", { run: world.id }, principal);
    await world.reconnect(refusing("A person types here"));
    expect(await world.marks()).toMatchObject(toldOwner);
    expect(await world.leadReads()).toMatchObject(toldLead);
  });
});
