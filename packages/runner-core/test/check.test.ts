import { workVerdict } from "@runwarden/work-report/plain";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { operation, receipt, scriptedEngine, settle, stage, turnEnded, working } from "./stage.ts";

const passed = { ended: "passed", exitCode: 0, output: "" };
const failed = { ended: "failed", exitCode: 1, output: "1 test failed" };

/** Each run of its check waits for `s.checkSays`, or unless it is `deaf`, for its signal. */
const checked = async ({ deaf = false, run = undefined, ...overrides } = {}) => {
  const checks = [];
  const wait = (signal) => {
    const { promise, resolve } = Promise.withResolvers();
    checks.push({ signal, resolve });
    // A check that is killed can still exit with 0.
    if (!deaf) signal.addEventListener("abort", () => resolve(passed));
    return promise;
  };
  const check = { command: "npm test", tries: 2, budgetMs: 600_000, run: run ?? wait };
  const engine = scriptedEngine({ check, onSend: () => ({ result: "consumed" }), ...overrides });
  const s = await working({ engine });
  const evidence = () => s.reports("evidence").at(-1)?.evidence ?? {};
  const status = () => s.events().findLast((event) => event.status)?.status;
  const checkSays = async (result) => {
    checks.at(-1)?.resolve(result);
    await settle();
  };
  return { ...s, checks, checkSays, evidence, verdict: () => [status(), workVerdict(evidence()).done] };
};

describe("the owner's check", () => {
  it("is an operation with a budget, whose failure goes back to the agent until it passes", async () => {
    const s = await checked();
    await s.engine.emit(turnEnded("completed", { outcome: "All tests pass." }));
    expect(s.facts().operations).toMatchObject([{ name: "check", detail: "npm test", budgetMs: 600_000 }]);
    await s.checkSays(failed);
    expect(s.engine.sent[1].text).toMatch(/exit code 1: npm test.*1 test failed/s);
    await s.engine.emit(turnEnded("completed", { outcome: "Mended." }));
    await s.checkSays(passed);
    expect([s.verdict(), s.facts().outcome]).toEqual([["completed", "verified"], "All tests pass.\n\nMended."]);
    expect(s.evidence()).toMatchObject({ toolCalls: 0, check: { command: "npm test", ended: "passed", tries: 2 } });
  });

  it.each([
    ["turns", 3],
    ["objective", 1],
  ])("refutes a run that takes %s after %i failures", async (input, times) => {
    const s = await checked({ input });
    for (let turn = 0; turn < times; turn++) {
      await s.engine.emit(turnEnded());
      await s.checkSays(failed);
    }
    expect([s.verdict(), s.engine.sent.length, s.evidence().check.tries]).toEqual([
      ["failed", "refuted"],
      times,
      times,
    ]);
  });

  it.each([
    ["in a terminal", { input: "terminal" }, "completed"],
    ["after a turn that failed", {}, "failed"],
  ])("is not run %s", async (_, overrides, status) => {
    const s = await checked(overrides);
    await s.engine.emit(turnEnded(status));
    expect([s.verdict(), s.checks]).toEqual([[status, "unverified"], []]);
  });

  it.each([false, true])("fails the run at the end of its budget (deaf to its signal: %s)", async (deaf) => {
    const s = await checked({ deaf });
    await s.engine.emit(turnEnded());
    await s.advance(600_000);
    await s.advance(10_000);
    expect([s.verdict(), s.evidence().check.ended]).toEqual([["failed", "unverified"], "timed_out"]);
    expect(s.facts().outcome.includes("Left running: the owner's check")).toBe(deaf);
  });

  it.each([
    ["is missing", async () => ({ ended: "could_not_run", exitCode: 127, output: "npm: not found" })],
    ["throws", () => JSON.parse("{")],
    ["returns nothing", async () => {}],
  ])("fails the run, and does not go back, when it %s", async (_, run) => {
    const s = await checked({ run });
    await s.engine.emit(turnEnded());
    expect([s.verdict(), s.evidence().check.ended, s.engine.sent.length]).toEqual([
      ["failed", "unverified"],
      "could_not_run",
      1,
    ]);
  });

  it("keeps the masked end of a flood", async () => {
    const s = await checked({ input: "objective" });
    await s.engine.emit(turnEnded());
    await s.checkSays({ ...failed, output: `${"noise\n".repeat(200_000)}ghp_${"a1B2".repeat(9)}` });
    expect(s.evidence().check.output).toMatch(/^.{7990}\[redacted\]$/s);
  });

  it.each([
    ["a cancel", (s) => s.cancel(), "cancelled"],
    ["the runner's stop", (s) => s.stop(), "interrupted"],
    ["the runner's crash", (s) => s.crash().then(() => s.boot()), "interrupted"],
  ])("is stopped by %s, and verifies nothing", async (_, stop, status) => {
    const s = await checked();
    await s.engine.emit(turnEnded());
    await stop(s);
    expect([s.verdict(), s.checks[0].signal.aborted]).toEqual([[status, "unverified"], true]);
  });

  it("holds a message, and is at work for a look", async () => {
    const s = await checked({ seen: "absent" });
    await s.engine.emit(turnEnded());
    expect(await s.deliver("m1")).toEqual({ outcome: "retry", why: "the owner's check is running" });
    expect((await s.command({ type: "look", agent: "dev", run: "r1" })).probe).toBe("working");
  });

  it("no longer verifies a run that is woken, whose tries are counted on", async () => {
    const s = await checked();
    for (const result of [failed, passed]) {
      await s.engine.emit(turnEnded());
      await s.checkSays(result);
    }
    await s.deliver("outcome", { run: "r1", opensAfter: 2 });
    expect(s.verdict()[1]).toBe("unverified");
    for (const result of [failed, failed]) {
      await s.engine.emit(turnEnded());
      await s.checkSays(result);
    }
    expect([s.verdict(), s.evidence().check.tries]).toEqual([["failed", "refuted"], 4]);
  });

  it.each(["before", "just after"])(
    "waits for what the hub owes the run, when told %s the turn's end",
    async (when) => {
      const s = await checked();
      const awaiting = () => s.command({ type: "awaiting", agent: "dev", run: "r1", waits: ["review"] });
      if (when === "before") await awaiting();
      await s.engine.emit(turnEnded());
      await awaiting();
      expect(s.verdict()).toEqual(["completed", "unverified"]);
      await s.crash();
      await s.boot();
      const checks = s.checks.length;
      await s.deliver("aside", { run: "r1", opensAfter: 1 });
      await s.engine.emit(turnEnded());
      expect(s.checks).toHaveLength(checks);
      await s.deliver("outcome", { run: "r1", opensAfter: 2, settles: "review" });
      await awaiting();
      await s.engine.emit(turnEnded());
      await s.checkSays(passed);
      expect(s.verdict()).toEqual(["completed", "verified"]);
    },
  );

  it("verifies only if it passed, and began after all that the agent did in the run", async () => {
    const moves = {
      end: (s) => s.engine.emit(turnEnded()),
      begin: (s) => s.engine.emit({ type: "turn_started" }),
      subAgent: (s) => s.engine.emit({ type: "live_work", names: ["audit"] }),
      subAgentEnds: (s) => s.engine.emit({ type: "live_work", names: [] }),
      message: (s, n) => s.deliver(`m${n}`),
      pass: (s) => s.checkSays(passed),
      fail: (s) => s.checkSays(failed),
      wait: (s) => s.advance(31_000),
      crash: (s) => s.crash().then(() => s.boot()),
    };
    const move = fc.constantFrom(...Object.keys(moves), "end", "end", "pass", "pass");
    let verified = 0;
    const holds = async (script, deaf) => {
      const s = await checked({ deaf });
      let checksBeforeWork = 0;
      let passedCheck = 0;
      for (const [n, name] of script.entries()) {
        if (s.facts().status !== "running") break;
        const [checks, sent] = [s.checks.length, s.engine.sent.length];
        if (name === "pass") passedCheck = checks;
        await moves[name](s, n);
        if (["end", "begin", "subAgent"].includes(name) || s.engine.sent.length > sent) checksBeforeWork = checks;
      }
      const [status, done] = s.verdict();
      await s.stop();
      if (done !== "verified") return;
      verified += 1;
      expect([status, passedCheck]).toEqual(["completed", s.checks.length]);
      expect(passedCheck).toBeGreaterThan(checksBeforeWork);
    };
    const examples = [[["end", "begin", "pass", "end", "fail", "end", "pass"], true]];
    await fc.assert(fc.asyncProperty(fc.array(move, { minLength: 4, maxLength: 12 }), fc.boolean(), holds), {
      seed: 5,
      numRuns: 120,
      examples,
    });
    expect(verified).toBeGreaterThan(20);
  });
});

describe("evidence", () => {
  const gathering = (...found) => {
    const engine = scriptedEngine({
      gather: async () => {
        engine.calls.push(`gather after ${engine.opens.length} opens`);
        return {
          finish: async () => {
            engine.calls.push("finish");
            return found.shift() ?? {};
          },
        };
      },
    });
    return engine;
  };
  const changes = (before, after, files, uncommitted = 0) => ({
    folderRead: true,
    headBefore: before,
    headAfter: after,
    commits: before === after ? [] : [{ id: after, subject: "Mend" }],
    files: files.map((path) => ({ path, added: 2, removed: 1 })),
    uncommitted,
  });

  it("is begun before the engine is, and counts its tools", async () => {
    const s = await working({ engine: gathering(changes("a", "b", ["x.ts"])) });
    await s.engine.emit(
      ...operation("1", "Bash", { command: true }, { exitCode: 1 }),
      ...operation("2", "Bash", { command: true }, { denied: true }),
      ...operation("3", "Read"),
      turnEnded("completed", {}, { stillRunning: ["vite"] }),
    );
    const tools = { toolCalls: 3, commandsRun: 1, commandsFailed: 1, deniedTools: ["Bash"], leftRunning: ["vite"] };
    expect(s.reports("evidence")).toMatchObject([{ evidence: { ...changes("a", "b", ["x.ts"]), ...tools } }]);
    expect(s.engine.calls).toEqual(["gather after 0 opens", "finish"]);
  });

  it.each([
    ["a cancel", (s) => s.start().then(() => s.cancel().then(() => s.advance(10_000)))],
    ["a stop", (s) => s.start().then(s.stop)],
    ["a start that fails", (s) => Object.assign(s.engine, { onSend: () => ({ result: "refused" }) }) && s.start()],
  ])("is finished once after %s", async (_, end) => {
    const s = await stage({ engine: gathering() });
    await end(s);
    expect(s.engine.calls.filter((call) => call === "finish")).toHaveLength(1);
  });

  it.each([
    ["rejects", async () => Promise.reject(new Error("no git"))],
    ["hangs", async () => ({ finish: () => new Promise(() => {}) })],
    ["is out of bounds", async () => ({ finish: async () => ({ uncommitted: -1 }) })],
  ])("says so, and fails no run, when gathering %s", async (_, gather) => {
    const s = await working({ engine: scriptedEngine({ gather }) });
    await s.engine.emit(turnEnded());
    await s.advance(25_000);
    expect([s.facts().status, s.reports("evidence")[0].evidence.folderRead]).toEqual(["completed", false]);
  });

  it("ends a terminal's run before it opens the next", async () => {
    const s = await stage({ engine: Object.assign(gathering(), { input: "terminal" }) });
    const prompt = { type: "turn_started", prompt: "go" };
    await s.engine.emit(prompt, turnEnded(), prompt, turnEnded());
    const order = s.hub.stored.map((report) => report.event?.type ?? report.type);
    expect(order.filter((type) => /opened|evidence|ended/.test(type)).join(" ")).toBe(
      "opened evidence ended opened evidence ended",
    );
  });

  it("counts no lines for a file whose lines were not counted in either part of the run", async () => {
    const part = (counted, uncounted) => {
      const found = changes("a", "a", [counted]);
      return { ...found, files: [...found.files, { path: uncounted }] };
    };
    const s = await working({ engine: gathering(part("x.ts", "y.ts"), part("y.ts", "x.ts")) });
    await s.engine.emit(turnEnded());
    await s.deliver("outcome", { run: "r1", opensAfter: 1 });
    await s.engine.emit(receipt("outcome"), turnEnded());
    expect(s.reports("evidence").at(-1).evidence.files).toEqual([{ path: "x.ts" }, { path: "y.ts" }]);
  });

  it("keeps the first baseline and what came before a wait, across a restart", async () => {
    const s = await working({ engine: gathering(changes("a", "b", ["x.ts", "y.ts"], 1), changes("b", "b", ["x.ts"])) });
    await s.engine.emit(...operation("1", "Edit"), turnEnded());
    await s.crash();
    await s.boot();
    await s.deliver("outcome", { run: "r1", opensAfter: 1 });
    await s.engine.emit(receipt("outcome"), ...operation("2", "Edit", {}, { denied: true }), turnEnded());
    expect(s.reports("evidence").at(-1).evidence).toMatchObject({
      ...changes("a", "b", [], 1),
      files: [
        { path: "x.ts", added: 4, removed: 2 },
        { path: "y.ts", added: 2, removed: 1 },
      ],
      toolCalls: 2,
    });
    expect(s.events().at(-1).status).toBe("completed");
  });
});
