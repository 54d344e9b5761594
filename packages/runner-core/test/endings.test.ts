import { describe, expect, it } from "vitest";
import { operation, receipt, scriptedEngine, settle, stage, turnEnded, working } from "./stage.ts";

const live = (...names) => ({ type: "live_work", names });
const said = (outcome) => turnEnded("completed", { outcome });

describe("live work", () => {
  it("holds its run open until the turn that says what came of it", async () => {
    const s = await working();
    await s.engine.emit(live("audit"), said("Started."));
    await s.advance(600_000);
    await s.engine.emit(live(), { type: "turn_started" }, said("Two faults."));
    expect(s.facts()).toMatchObject({ status: "completed", outcome: "Started.\n\nTwo faults." });
    expect(s.reports("opened")).toEqual([]);
  });

  it("does not hang its run by ending without a turn", async () => {
    const s = await working();
    await s.engine.emit(live("audit"), turnEnded(), live());
    await s.advance(30_000);
    expect(s.facts().status).toBe("completed");
  });

  it("keeps a sub-agent's question open past the end of the turn", async () => {
    const s = await working();
    await s.engine.emit(live("audit"), { type: "question", id: "q", text: "May I?" }, turnEnded());
    expect((await s.answer("q", "allow")).outcome).toBe("done");
  });

  it("fails its run by dying with the engine", async () => {
    const s = await working();
    await s.engine.emit(live("audit"), turnEnded(), { type: "closed", why: "exit 137" });
    expect(s.facts().status).toBe("failed");
  });

  it("goes with its session when a cancel ends it inside the turn, so that no turn follows", async () => {
    const s = await working();
    await s.engine.emit(live("audit"));
    await s.cancel();
    await s.engine.emit(live(), turnEnded("interrupted"));
    await s.engine.emit({ type: "turn_started" });
    expect([s.facts().status, s.engine.calls.at(-1), s.reports("opened")]).toEqual([
      "cancelled",
      expect.stringMatching(/^close/),
      [],
    ]);
  });

  it.each([
    ["obeys", (s) => s.engine.emit(live())],
    ["goes on", (s) => s.advance(10_000)],
  ])("is stopped by a cancel, with its session, when it %s", async (_, then) => {
    const s = await working();
    await s.engine.emit(live("audit"), turnEnded());
    await s.cancel();
    expect(s.facts().status).toBe("running");
    await then(s);
    expect([s.facts().status, s.engine.calls]).toEqual(["cancelled", ["interrupt", expect.stringMatching(/^close/)]]);
  });
});

describe("a turn that the engine begins by itself", () => {
  it("has a run that follows the last one", async () => {
    const s = await working();
    await s.engine.emit(turnEnded("completed", {}, { stillRunning: ["npm test"] }));
    await s.engine.emit({ type: "turn_started" }, said("The tests fail."));
    const [{ run, parent }] = s.reports("opened");
    expect([parent, s.facts(run).status, s.facts(run).outcome]).toEqual(["r1", "completed", "The tests fail."]);
  });

  it("comes before a run that was still being opened", async () => {
    let baseline = Promise.resolve();
    const gather = async () => baseline.then(() => ({ finish: async () => ({}) }));
    const s = await working({ engine: scriptedEngine({ gather }) });
    await s.engine.emit(turnEnded());
    const { promise, resolve } = Promise.withResolvers();
    baseline = promise;
    await s.start("r2");
    await s.engine.emit({ type: "turn_started" }, said("The tests fail."));
    resolve();
    await settle();
    expect([s.answerTo(2).outcome, s.engine.sent.length]).toEqual(["retry", 1]);
    expect(s.facts(s.reports("opened")[0].run).outcome).toBe("The tests fail.");
  });
});

describe("a message that a hook blocks", () => {
  const blocked = { type: "blocked", message: "r1-go", why: "no secrets" };

  it.each([
    ["calls its turn completed", (s) => s.engine.emit(turnEnded())],
    ["says no more", (s) => s.advance(5_000)],
  ])("fails with its run, and is not written again, when the engine %s", async (_, then) => {
    const s = await stage();
    await s.start();
    await s.engine.emit(blocked, receipt("r1-go"));
    await then(s);
    await s.start();
    expect(s.reports("receipt")).toMatchObject([{ state: "blocked", why: "no secrets" }]);
    expect(s.facts()).toMatchObject({ status: "failed", outcome: "A hook blocked a message: no secrets" });
    expect(s.engine.sent).toHaveLength(1);
  });

  it("does not fail a person's own prompt in a terminal", async () => {
    const s = await stage({ engine: scriptedEngine({ input: "terminal" }) });
    await s.engine.emit({ type: "turn_started", prompt: "mine" });
    await s.deliver("m1", {});
    await s.engine.emit({ ...blocked, message: "m1" }, turnEnded());
    expect([s.receipts("m1"), s.facts(s.reports("opened")[0].run).status]).toEqual([["blocked"], "completed"]);
  });
});

it.each([
  ["all were denied", [{ denied: true }, { denied: true }], "failed"],
  ["all failed, and the turn names them as denied", [{ failed: true }], "failed"],
  ["one ran", [{ denied: true }, {}], "completed"],
  ["one ran and failed", [{ denied: true }, { failed: true }], "completed"],
  ["one has an exit code", [{ failed: true }, { exitCode: 1 }], "completed"],
])("judges a run's tool calls when %s", async (_, ends, status) => {
  const s = await working();
  const calls = ends.flatMap((end, n) => operation(`${n}`, "Bash", {}, end));
  await s.engine.emit(...calls, turnEnded("completed", {}, { deniedTools: ["Bash"] }));
  expect([s.facts().status, s.reports("evidence")[0].evidence.deniedTools]).toEqual([status, ["Bash"]]);
});

it("says that an account cannot pay before it fails the run, and waits for nothing", async () => {
  const s = await working();
  await s.deliver("m1");
  await s.engine.emit(live("audit"), turnEnded("cannot-pay", { outcome: "No credit" }));
  const order = s.hub.stored.map((report) => report.event?.type ?? report.type);
  expect(order.filter((type) => type === "cannot_pay" || type === "ended")).toEqual(["cannot_pay", "ended"]);
  expect([s.facts().outcome, s.engine.calls]).toEqual(["The account cannot pay: No credit", ["close 2000"]]);
});

describe("an overload", () => {
  it("parks the run for three prompts with backoff, whatever the engine says between, and then fails it", async () => {
    const s = await working();
    for (const [index, pause] of [30_000, 60_000, 120_000].entries()) {
      await s.engine.emit({ type: "said", text: "API Error: 529" }, turnEnded("overloaded", { outcome: "529" }));
      expect(s.facts()).toMatchObject({ waitingReason: "platform_interrupt", waitingUntil: s.now() + pause });
      await s.advance(pause - 1_000);
      expect(s.engine.sent).toHaveLength(index + 1);
      await s.advance(1_000);
      await s.engine.emit(receipt(s.engine.sent.at(-1).id));
    }
    await s.engine.emit(turnEnded("overloaded", { outcome: "529" }));
    expect(s.facts()).toMatchObject({ status: "failed", outcome: "The vendor is overloaded: 529" });
  });

  it("that passes leaves a completed run", async () => {
    const s = await working();
    await s.engine.emit(turnEnded("overloaded", { outcome: "529" }));
    await s.advance(30_000);
    await s.engine.emit(turnEnded());
    expect(s.facts()).toMatchObject({ status: "completed", outcome: "done" });
  });

  it.each(["objective", "terminal"])("fails at once where the runner may not prompt: %s", async (input) => {
    const s = await working({ engine: scriptedEngine({ input }) });
    await s.engine.emit(turnEnded("overloaded"));
    expect(s.facts().status).toBe("failed");
  });
});

it("fails one run for a conversation that is too long, and the next says that it began a new one", async () => {
  const s = await working();
  await s.engine.emit({ type: "resumable", token: "full" }, turnEnded("too-long"));
  await s.crash();
  await s.boot();
  for (const run of ["r2", "r3"]) {
    await s.start(run);
    await s.engine.emit(receipt(`${run}-go`), turnEnded());
  }
  expect([s.facts().status, s.engine.opens.map(({ resume }) => resume)]).toEqual(["failed", [undefined, undefined]]);
  expect([s.facts("r2").outcome, s.facts("r3").outcome]).toEqual([expect.stringContaining("new conversation"), "done"]);
});

it("offers an agent with its folder, its branch and what blocks it", async () => {
  const found = { engineState: "ready", blocked: "Its pane is gone.", folder: "/work/shop", branch: "main" };
  const s = await stage({ engine: scriptedEngine({ readiness: async () => found }) });
  expect(s.offers()).toMatchObject([found]);
});

it.each([true, false])("takes a denial with its detail for that of its call (marked: %s)", async (denied) => {
  const s = await stage();
  await s.start();
  const call = { id: "c", name: "Bash" };
  await s.engine.emit(
    receipt("r1-go"),
    { type: "operation_started", ...call },
    { type: "operation_ended", ...call, failed: true, denied },
    turnEnded("completed", {}, { deniedTools: ["Bash: rm x"] }),
  );
  expect([s.facts().status, s.reports("evidence")[0].evidence.deniedTools]).toEqual(["failed", ["Bash: rm x"]]);
});
