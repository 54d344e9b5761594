import { describe, expect, it } from "vitest";
import { receipt, scriptedEngine, settle, stage, turnEnded, working } from "./stage.ts";

describe("a run", () => {
  it("is one at a time, on a session that outlives it", async () => {
    const s = await working();
    expect(await s.start("r2")).toEqual({ outcome: "retry", why: "dev is still busy with run r1" });
    await s.engine.emit(turnEnded());
    expect(s.events()).toEqual([
      { type: "started", streams: true },
      { type: "instruction", n: 1 },
      { type: "ended", status: "completed", outcome: "done" },
    ]);
    expect((await s.start("r2")).outcome).toBe("done");
    expect(s.engine.opens).toHaveLength(1);
  });

  it("is opened for a question in a turn that the engine began by itself, and for no other", async () => {
    const s = await working();
    await s.engine.emit(turnEnded(), { type: "question", id: "late", text: "Too late?" });
    expect(s.reports("opened")).toEqual([]);
    await s.engine.emit({ type: "turn_started" }, { type: "question", id: "q", text: "May I?" });
    const [{ run }] = s.reports("opened");
    expect(s.facts(run)).toMatchObject({ waitingReason: "human", waitingDetail: "May I?" });
    await s.engine.emit(turnEnded());
    expect(s.facts(run).status).toBe("completed");
  });

  it("has a session of its own on an engine that takes one text, even when the next start is waiting", async () => {
    const s = await stage({ engine: scriptedEngine({ input: "objective" }) });
    const { promise, resolve } = Promise.withResolvers();
    s.engine.onSend = () => promise;
    await s.start();
    await s.start("r2");
    await s.engine.emit(turnEnded());
    resolve({ result: "consumed" });
    await settle();
    expect([s.facts().status, s.answerTo(2).outcome]).toEqual(["completed", "done"]);
    expect([s.engine.opens.length, s.engine.calls, s.offers()[0].hasSession]).toEqual([2, ["close 2000"], true]);
    expect((await s.deliver("m1", { run: "r2" })).outcome).toBe("retry");
  });

  it("shows the question that is still open once a newer one is settled", async () => {
    const s = await working();
    await s.engine.emit({ type: "question", id: "q1", text: "Delete the database?" });
    await s.engine.emit({ type: "question", id: "q2", text: "List files?" }, { type: "question_settled", id: "q2" });
    expect(s.facts()).toMatchObject({ waitingIds: ["q1"], waitingDetail: "Delete the database?" });
  });

  it("is refused with the cause when its engine cannot be opened", async () => {
    const s = await stage({ engine: scriptedEngine({ onOpen: () => Promise.reject(new Error("no such program")) }) });
    expect(await s.start()).toEqual({ outcome: "refused", why: "could not open scripted: no such program" });
    expect((await s.deliver("m1", { run: "r2", opensAfter: 0 })).outcome).toBe("retry");
  });

  it("stays open for an unconsumed message, whose turn is the next instruction", async () => {
    const s = await working();
    await s.deliver("m1");
    await s.engine.emit(turnEnded());
    expect(s.facts()).toMatchObject({ status: "running", instruction: 1 });
    await s.engine.emit(receipt("m1"), { type: "turn_started" });
    await s.advance(60_000);
    expect(s.facts()).toMatchObject({ status: "running", instruction: 2 });
    await s.engine.emit(turnEnded("completed", { outcome: "second" }));
    expect(s.facts()).toMatchObject({ status: "completed", outcome: "done\n\nsecond" });
  });

  it("doubts a message that never starts its turn, and then ends", async () => {
    const s = await working();
    await s.deliver("m1");
    await s.engine.emit(turnEnded());
    await s.advance(30_000);
    expect(s.hub.stored.filter(({ event }) => event?.type !== "heartbeat").slice(-3)).toMatchObject([
      { message: "m1", state: "doubted" },
      { type: "evidence" },
      { event: { status: "completed" } },
    ]);
  });

  it("names denied tools and commands left running, however long the agent's own words", async () => {
    const s = await working();
    const outcome = `key ghp_${"a".repeat(36)} ${"x".repeat(50_000)}`;
    await s.engine.emit(turnEnded("completed", { outcome }, { deniedTools: ["Bash"], stillRunning: ["npm run dev"] }));
    expect(s.facts().outcome).toMatch(/^Denied tools: Bash\. Left running: npm run dev\. key \[redacted\] x+…x+$/);
    expect(s.events().at(-1).outcome.length).toBeLessThanOrEqual(4_000);
  });

  it("fails with the cause when its engine dies, and the next one resumes the conversation", async () => {
    const s = await working();
    await s.deliver("m1");
    await s.engine.emit({ type: "resumable", token: "thread-1" }, { type: "closed", why: "exit 137" });
    expect(s.hub.stored.slice(-3)).toMatchObject([
      { message: "m1", state: "doubted" },
      { type: "evidence" },
      { event: { status: "failed", outcome: "The engine stopped during the run: exit 137" } },
    ]);
    s.engine.onOpen = ({ resume }) => resume && Promise.reject(new Error("no such thread"));
    expect((await s.start("r2")).outcome).toBe("done");
    expect(s.engine.opens.map(({ resume }) => resume)).toEqual([undefined, "thread-1", undefined]);
    s.engine.opens[0].emit(turnEnded());
    await settle();
    expect(s.facts("r2").status).toBe("running");
  });

  it("throttles progress lines and keeps the last", async () => {
    const s = await working();
    await s.engine.emit(...["\x1b[1mone", "two", "three"].map((text) => ({ type: "said", text })));
    await s.advance(2_000);
    expect(s.reports("progress").map(({ text }) => text)).toEqual(["one", "three"]);
  });

  it("passes on no figure that the hub could not decode", async () => {
    const s = await working();
    await s.engine.emit(
      { type: "usage", tokens: 5, cost: Number.NaN },
      { type: "operation_started", id: "a", name: "Bash", budgetMs: -1 },
    );
    expect(s.reports("usage")).toMatchObject([{ tokens: 5, cost: 0 }]);
    expect(s.events().at(-1)).toEqual({ type: "operation_started", id: "a", name: "Bash" });
  });

  it("answers a look from the engine, and `absent` for a run that it does not have", async () => {
    const s = await working();
    const look = async (run) => (await s.command({ type: "look", agent: "dev", run })).probe;
    expect([await look("r1"), await look("r9")]).toEqual(["working", "absent"]);
    s.engine.seen = Promise.reject(new Error("pipe"));
    s.engine.seen.catch(() => {});
    expect(await look("r1")).toBe("error");
  });
});

describe("a usage limit", () => {
  it("parks until the vendor's reset on the hub's clock, holds messages, and resumes", async () => {
    const ahead = 8 * 3_600_000;
    const s = await working({ hub: { ahead } });
    await s.engine.emit(turnEnded("usage-limit", { resetsAt: ahead + 120_000 }), { type: "activity" });
    expect(s.facts()).toMatchObject({ waitingReason: "engine_limit", waitingUntil: ahead + 120_000 });
    expect((await s.deliver("m1")).outcome).toBe("retry");
    await s.advance(119_000);
    expect(s.engine.sent).toHaveLength(1);
    await s.advance(1_000);
    expect(s.engine.sent[1].text).not.toContain("fix it");
    await s.engine.emit({ type: "turn_started" }, { type: "activity" });
    expect(s.facts()).toMatchObject({ waitingReason: null, instruction: 2 });
  });

  it("invents no reset time, backs off, and counts failed resumes until one works", async () => {
    const s = await working();
    for (const [index, pause] of [60_000, 120_000, 240_000].entries()) {
      await s.engine.emit(turnEnded("usage-limit"));
      await s.advance(pause - 1_000);
      expect(s.engine.sent).toHaveLength(index + 1);
      await s.advance(1_000);
    }
    expect(s.facts()).toMatchObject({ waitingUntil: null, waitingSince: 0, instruction: 1 });
    await s.engine.emit(turnEnded());
    expect(s.reports("resumes_failed").map(({ count }) => count)).toEqual([1, 2, 0]);
    expect(s.facts().status).toBe("completed");
  });

  it("moves a reset that has passed to the next try, so that the backoff is not overdue", async () => {
    const s = await working();
    await s.engine.emit(turnEnded("usage-limit", { resetsAt: 30_000 }));
    await s.advance(30_000);
    await s.engine.emit(turnEnded("usage-limit"));
    expect(s.facts().waitingUntil).toBe(150_000);
    await s.advance(120_000);
    await s.engine.emit(turnEnded("usage-limit"));
    expect([s.engine.sent.length, s.facts().waitingUntil]).toEqual([3, 390_000]);
  });

  it("outlasts its engine, and tells a fresh session the task", async () => {
    const s = await working();
    await s.engine.emit(turnEnded("usage-limit"), { type: "closed", why: "exit 1" });
    await s.advance(60_000);
    expect(s.facts().status).toBe("running");
    expect(s.engine.sent[1].text).toContain("fix it");
  });
});

it("shows a signed-out engine in the offer until a new process gets through", async () => {
  const s = await working();
  await s.engine.emit(turnEnded("signed-out", { outcome: "Please log in" }));
  expect([s.facts().waitingReason, s.offers()[0].engineState]).toEqual(["engine_auth", "signed-out"]);
  await s.advance(15_000);
  await s.engine.emit(turnEnded("signed-out"));
  await s.advance(30_000);
  expect([s.engine.opens.length, s.offers()[0].engineState]).toEqual([3, "signed-out"]);
  await s.engine.emit({ type: "activity" });
  expect([s.facts().waitingReason, s.offers()[0].engineState]).toEqual([null, "ready"]);
});

describe("a cancel", () => {
  it("ends as cancelled whatever the engine calls it, and keeps the session", async () => {
    const s = await working();
    await s.cancel();
    expect(s.facts().status).toBe("running");
    await s.engine.emit(turnEnded("completed"));
    expect([s.facts().status, s.engine.calls]).toEqual(["cancelled", ["interrupt"]]);
  });

  it("closes the session after the grace, and is reported only once that is confirmed", async () => {
    const s = await working();
    s.engine.onClose = () => Promise.reject(new Error("still there"));
    await s.cancel();
    await s.advance(10_000);
    expect([s.facts().status, s.engine.calls]).toEqual(["running", ["interrupt", "close 0"]]);
    s.engine.onClose = () => {};
    await s.advance(1_000);
    expect(s.facts().status).toBe("cancelled");
  });

  it.each([
    ["a command is left running", (s) => s.engine.emit(turnEnded("interrupted", {}, { stillRunning: ["make"] }))],
    ["the engine still holds a message", (s) => s.engine.emit(turnEnded("interrupted"))],
  ])("closes the session when %s", async (name, end) => {
    const s = await working();
    if (name.includes("message")) await s.deliver("m1");
    await s.cancel();
    await end(s);
    expect([s.facts().status, s.engine.calls]).toEqual(["cancelled", ["interrupt", "close 10000"]]);
  });

  it("writes nothing when it overtakes the start, before or during the opening", async () => {
    const s = await stage();
    await s.cancel("r0");
    expect((await s.start("r0")).outcome).toBe("refused");
    const { promise, resolve } = Promise.withResolvers();
    s.engine.onOpen = () => promise;
    await s.start();
    await s.cancel();
    resolve();
    await settle();
    expect([s.facts("r0").status, s.facts().status, s.engine.sent]).toEqual(["cancelled", "cancelled", []]);
  });

  it("is the only thing that stops what a crashed runner left, which blocks new runs until then", async () => {
    const s = await working();
    await s.crash();
    let alive = true;
    const stop = async () => {
      alive = false;
    };
    await s.boot({ dev: scriptedEngine({ leftover: async () => (alive ? { why: "pid 7 lives", stop } : undefined) }) });
    await s.cancel("another");
    expect(await s.start("r2")).toEqual({
      outcome: "retry",
      why: "pid 7 lives; wait for it, or cancel run r1 to end it",
    });
    await s.cancel("r1");
    expect((await s.start("r2")).outcome).toBe("done");
  });
});

describe("a terminal", () => {
  const terminal = (options) => stage({ engine: scriptedEngine({ input: "terminal", tiers: ["tmux"] }), ...options });

  it("has one run for each prompt and none while idle", async () => {
    const s = await terminal();
    expect((await s.deliver("m1", {})).outcome).toBe("done");
    expect(s.hub.stored).toEqual([]);
    await s.engine.emit({ type: "turn_started", prompt: "one" }, receipt("m1"), turnEnded(), {
      type: "turn_started",
      prompt: "two",
    });
    expect(s.reports("opened").map(({ run, title }) => [title, s.facts(run).status])).toEqual([
      ["one", "completed"],
      ["two", "running"],
    ]);
  });

  it("is opened again when it closes", async () => {
    const s = await terminal();
    await s.engine.emit({ type: "closed", why: "the pane is gone" });
    expect(s.offers()[0].hasSession).toBe(false);
    await s.advance(1_000);
    expect([s.engine.opens.length, s.offers()[0].hasSession]).toEqual([2, true]);
  });

  it("is not touched by a runner that is refused its name", async () => {
    const s = await terminal({ hub: { refuse: { reason: "name-taken", message: "taken" } } });
    expect([(await s.failure()).reason, s.engine.opens]).toEqual(["name-taken", []]);
  });

  it("is interrupted, and not called cancelled, when the write that starts its turn outlasts the grace", async () => {
    const s = await terminal();
    const { promise, resolve } = Promise.withResolvers();
    s.engine.onSend = () => promise;
    await s.start();
    await s.cancel();
    await s.advance(15_000);
    resolve({ result: "sent" });
    await s.advance(15_000);
    expect([s.facts().status, s.engine.calls]).toEqual(["running", ["interrupt"]]);
    await s.engine.emit(turnEnded("interrupted"));
    expect(s.facts().status).toBe("cancelled");
  });

  it("is never closed by a cancel, which stays unconfirmed while it works on", async () => {
    const s = await terminal();
    await s.engine.emit({ type: "turn_started", prompt: "one" });
    const [{ run }] = s.reports("opened");
    await s.cancel(run);
    await s.advance(10_000);
    expect(s.facts(run).status).toBe("running");
    s.engine.seen = "idle";
    await s.advance(1_000);
    expect([s.facts(run).status, s.engine.calls]).toEqual(["cancelled", ["interrupt"]]);
  });
});

it.each([
  ["no receipt follows", [], "The agent may never have received this task. done"],
  ["a receipt follows", [receipt("r1-go")], "done"],
])("says whether the agent had a task whose write is in doubt, when %s", async (_name, receipts, outcome) => {
  const s = await stage();
  s.engine.onSend = () => ({ result: "unknown" });
  await s.start();
  await s.engine.emit({ type: "turn_started" }, ...receipts, turnEnded());
  await s.advance(31_000);
  expect(s.facts()).toMatchObject({ status: "completed", outcome });
});

it("passes on why an engine refused an answer, masked, and leaves the question open", async () => {
  const s = await working();
  s.engine.onAnswer = () => ({ refused: `it wants words, and ghp_${"a1B2".repeat(9)} is none` });
  await s.engine.emit({ type: "question", id: "q1", text: "Which one?" });
  const result = await s.command({ type: "answer", agent: "dev", run: "r1", question: "q1", decision: "allow" });
  expect(result).toEqual({ outcome: "refused", why: expect.stringContaining("it wants words") });
  expect(result.why).not.toContain("a1B2");
  expect(s.facts().waitingIds).toEqual(["q1"]);
});

it("masks a long fingerprint before it is cut", async () => {
  const s = await working();
  const fingerprint = `${"x".repeat(480)} ghp_${"a1B2".repeat(9)} ${"y".repeat(900)}`;
  await s.engine.emit({ type: "activity", fingerprint });
  expect(s.events().at(-1).fingerprint).toMatch(/^x{480} .*y{500}$/);
  expect(s.events().at(-1).fingerprint).not.toContain("a1B2");
});

describe("processes that break away from a session", () => {
  const engineWith = (stopDetached) => {
    const engine = scriptedEngine();
    const { open } = engine;
    const beginRun = async () => void engine.calls.push(`begin after ${engine.sent.length}`);
    return Object.assign(engine, { open: async (options) => ({ ...(await open(options)), beginRun, stopDetached }) });
  };

  it("are told apart by run, and named when a cancel cannot end them", async () => {
    const s = await working({ engine: engineWith(async () => ({ stillRunning: ["sudo sleep (pid 7)"] })) });
    await s.deliver("m1");
    await s.engine.emit(receipt("m1"));
    await s.cancel();
    await s.engine.emit(turnEnded("interrupted"));
    await s.start("r2");
    expect(s.facts()).toMatchObject({ status: "cancelled", outcome: "Left running: sudo sleep (pid 7). Cancelled." });
    expect(s.engine.calls).toEqual(["begin after 0", "interrupt", "begin after 2"]);
  });

  it("go with the session when they cannot be looked for", async () => {
    const s = await working({ engine: engineWith(() => Promise.reject(new Error("no ps"))) });
    await s.cancel();
    await s.engine.emit(turnEnded("interrupted"));
    expect([s.facts().status, s.engine.calls.at(-1)]).toEqual(["cancelled", "close 10000"]);
  });
});

it("still doubts such a task when its run is woken after a wait for a peer", async () => {
  const s = await stage();
  s.engine.onSend = () => ({ result: "unknown" });
  await s.start("r1", { id: "r1" });
  await s.engine.emit({ type: "turn_started" }, turnEnded());
  await s.advance(31_000);
  s.engine.onSend = () => ({ result: "consumed" });
  await s.deliver("outcome", { run: "r1", opensAfter: 1 });
  await s.engine.emit(turnEnded("completed", { outcome: "noted" }));
  expect(s.events().at(-1)).toMatchObject({ outcome: "The agent may never have received this task. done\n\nnoted" });
});
