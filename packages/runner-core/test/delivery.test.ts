import { expect, it, vi } from "vitest";
import { receipt, scriptedEngine, settle, stage, turnEnded, working } from "./stage.ts";

const results = (answer) => answer.attempts.map(({ tier, result }) => `${tier} ${result}`);
const twoTiers = () => working({ engine: scriptedEngine({ tiers: ["tmux", "app-server"] }) });
const copies = (s, id) => s.engine.sent.filter((message) => message.id === id).length;

it("falls through a stale hint and a refusal, and records each attempt", async () => {
  const s = await twoTiers();
  s.engine.onSend = (tier) => (tier === "tmux" ? { result: "sent" } : { result: "refused", why: "no socket" });
  const answer = await s.deliver("m1", { run: "r1", hint: "supervisor" });
  expect(answer.outcome).toBe("done");
  expect(results(answer)).toEqual(["supervisor skipped", "app-server refused", "tmux sent"]);
});

it("refuses a strict tier that is missing, with the cause, and tries nothing else", async () => {
  const s = await twoTiers();
  const answer = await s.deliver("m1", { run: "r1", strict: "supervisor" });
  expect(answer).toMatchObject({ outcome: "refused", why: expect.stringContaining("supervisor is not available") });
  expect(copies(s, "m1")).toBe(0);
});

it.each([
  ["refused", ["app-server refused", "tmux refused"]],
  ["held", ["app-server held"]],
])("asks for a retry, and remembers nothing, when a message is %s", async (result, attempts) => {
  const s = await twoTiers();
  s.engine.onSend = () => ({ result, why: "not now" });
  const answer = await s.deliver("m1");
  expect([answer.outcome, answer.why, results(answer)]).toEqual(["retry", "not now", attempts]);
  expect((await s.lookup("m1")).outcome).toBe("retry");
});

it("keeps a message unknown when its send times out, tries no other tier, and takes a late receipt", async () => {
  const s = await twoTiers();
  s.engine.onSend = () => new Promise(() => {});
  expect(await s.deliver("m1")).toBeUndefined();
  expect(await s.lookup("m1")).toBeUndefined();
  await s.advance(30_000);
  expect(
    s
      .of("result")
      .slice(1)
      .map(({ result }) => result.outcome),
  ).toEqual(["unknown", "unknown"]);
  await s.engine.emit(receipt("m1"));
  expect(results(await s.deliver("m1"))).toEqual(["app-server consumed"]);
  expect(copies(s, "m1")).toBe(1);
});

it("writes a repeated command once, and each round once", async () => {
  const s = await working();
  await Promise.all([s.start(), s.deliver("m1"), s.deliver("m1")]);
  expect([copies(s, "r1-go"), copies(s, "m1")]).toEqual([1, 1]);
  expect((await s.lookup("m1", 1)).outcome).toBe("retry");
  await s.deliver("m1", { run: "r1", round: 1 });
  await s.deliver("m1", { run: "r1", round: 1 });
  await s.deliver("m1");
  expect(copies(s, "m1")).toBe(2);
});

it("sends a message again once the engine has proved that it dropped it", async () => {
  const s = await working();
  await s.deliver("m1");
  await s.engine.emit(receipt("m1", "dropped"));
  expect(s.receipts("m1")).toEqual(["dropped"]);
  await s.deliver("m1");
  expect(copies(s, "m1")).toBe(2);
});

it("never repeats a message after a crash in the middle of its send", async () => {
  const s = await working();
  await s.deliver("accepted");
  s.engine.onSend = () => new Promise(() => {});
  await s.deliver("torn");
  await s.crash();
  await s.boot();
  expect(s.facts().status).toBe("interrupted");
  expect(["r1-go", "accepted", "torn"].map(s.receipts)).toEqual([["consumed"], ["doubted"], ["doubted"]]);
  expect((await s.lookup("torn")).outcome).toBe("unknown");
  expect((await s.deliver("torn")).outcome).toBe("unknown");
  expect(copies(s, "torn")).toBe(1);
  const [first, second] = s.of("hello");
  expect([second.spool, second.runs]).toEqual([first.spool, ["r1"]]);
  expect(second.instance).not.toBe(first.instance);
});

it("writes nothing to an engine while the spool cannot be written, and loses no report", async () => {
  const s = await working();
  s.disk.full = true;
  expect(await s.deliver("m1")).toMatchObject({ outcome: "retry", why: expect.stringContaining("disk full") });
  expect(copies(s, "m1")).toBe(0);
  await s.engine.emit(turnEnded());
  expect(s.facts().status).toBe("running");
  s.disk.full = false;
  await s.advance(5_000);
  expect(s.facts().status).toBe("completed");
});

it("holds messages behind a question until it is answered", async () => {
  const s = await working();
  await s.engine.emit({ type: "question", id: "q1", text: "Run rm -rf build?" });
  expect(s.facts()).toMatchObject({ waitingReason: "human", waitingIds: ["q1"], waitingDetail: "Run rm -rf build?" });
  expect((await s.deliver("m1")).outcome).toBe("retry");
  const answer = (question) => s.command({ type: "answer", agent: "dev", run: "r1", question, decision: "deny" });
  expect((await answer("other")).outcome).toBe("refused");
  expect((await answer("q1")).outcome).toBe("done");
  expect([s.engine.calls, s.facts().waitingReason, copies(s, "m1")]).toEqual([["deny q1"], null, 0]);
  expect((await s.deliver("m1")).outcome).toBe("done");
});

it("reports nothing of a run whose objective could not be written, and starts it later", async () => {
  const s = await stage();
  s.engine.onSend = () => ({ result: "held", why: "starting" });
  expect((await s.start()).outcome).toBe("retry");
  expect(s.hub.stored).toEqual([]);
  s.engine.onSend = () => ({ result: "sent" });
  expect((await s.start()).outcome).toBe("done");
});

it("orders a run correctly when the engine finishes the turn inside the send", async () => {
  const s = await stage();
  s.engine.onSend = async (_, { id }) => {
    await s.engine.emit({ type: "turn_started" }, receipt(id), turnEnded());
    return { result: "accepted" };
  };
  await s.start();
  await settle();
  expect(results(s.answerTo(1))).toEqual(["app-server consumed"]);
  expect(s.hub.stored.map((report) => report.event?.type ?? report.type)).toEqual([
    "started",
    "instruction",
    "receipt",
    "reply",
    "evidence",
    "ended",
  ]);
});

it("opens a run for a message only when told to, and joins one that is still open", async () => {
  const s = await working();
  expect((await s.deliver("m1", { run: "r1", opensAfter: 1 })).outcome).toBe("done");
  await s.engine.emit(receipt("m1"), turnEnded());
  expect((await s.deliver("m2")).outcome).toBe("retry");
  expect((await s.deliver("m2", { run: "r1", opensAfter: 1 })).outcome).toBe("done");
  expect(s.events().flatMap(({ n }) => n ?? [])).toEqual([1, 2]);
});

it("stores messages that arrive together in one write, and each before its engine has it", async () => {
  const s = await stage();
  const agents = Array.from({ length: 20 }, (_, n) => `dev${n}`);
  const isJournalled = (id) => [...s.disk.read()].some(({ collection, key }) => collection === "journal" && key === id);
  const journalled = [];
  s.engine.onSend = (_tier, { id }) => {
    journalled.push(isJournalled(id));
    return { result: "consumed" };
  };
  await s.setAgents(Object.fromEntries(agents.map((agent) => [agent, s.engine])));
  for (const agent of agents) await s.start(`r-${agent}`, { agent });

  const write = vi.spyOn(s.disk, "write");
  const deliver = (agent) => ({
    type: "deliver",
    id: `m-${agent}`,
    agent,
    run: `r-${agent}`,
    text: "a note",
    round: 0,
  });
  await s.push(...agents.map((agent, n) => ({ type: "request", request: 100 + n, command: deliver(agent) })));

  expect(agents.map((_, n) => s.answerTo(100 + n).outcome)).toEqual(Array(20).fill("done"));
  expect(journalled).toEqual(Array(40).fill(true));
  // One for the messages, and one for what became of them.
  expect(write).toHaveBeenCalledTimes(2);
});

it("reports a receipt beside the result only for a message that opens its run or ends a wait", async () => {
  const s = await stage();
  s.engine.onSend = () => ({ result: "consumed" });
  await s.deliver("opener", { run: "r1", opensAfter: 0 });
  await s.deliver("outcome", { run: "r1", settles: "r-child" });
  expect(results(await s.deliver("note"))).toEqual(["app-server consumed"]);
  expect(["opener", "outcome", "note"].map(s.receipts)).toEqual([["consumed"], ["consumed"], []]);
  expect(results(await s.lookup("note"))).toEqual(["app-server consumed"]);
});

it("wakes no run on a route that is older than its last turn, until the hub has routed anew on all its reports", async () => {
  const s = await stage();
  s.engine.onSend = () => ({ result: "consumed" });
  const wake = async (id) => (await s.deliver(id, { run: "r1", opensAfter: 1 })).outcome;
  await s.start();
  await s.engine.emit(turnEnded());
  s.hub.acks = false;
  expect(await wake("first")).toBe("done");
  await s.engine.emit(turnEnded());
  expect([await wake("second"), await wake("second")]).toEqual(["retry", "retry"]);

  s.hub.acks = true;
  await s.push({ type: "ack", seq: s.hub.acked });
  expect([await wake("second"), copies(s, "second")]).toEqual(["retry", 0]);
  expect(await wake("second")).toBe("done");
});
