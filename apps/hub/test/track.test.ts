import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import { join } from "node:path";
import * as Sqlite from "@runwarden/store/sqlite";
import { Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { describe, expect, it } from "vitest";
import { cardWhen, ended, open, scratch, until } from "./fixture.ts";

const untilAborted = (run) => once(run.signal, "abort");
const cardOf = async (warden, run) => (await warden.getRun({ run })).card;
const questionOf = (warden, run) => until(warden, async () => (await warden.getRun({ run })).questions[0]);

/** Each starts `work` as a run of the agent `chat`, and gives the run's id. */
const starters = {
  track: (warden, work, streams = false) =>
    new Promise((resolve) => {
      const begin = (run) => {
        resolve(run.id);
        return work(run);
      };
      warden.track({ agent: "chat", streams }, begin).catch(() => {});
    }),
  "a function engine": async (warden, work, streams = false) => {
    const id = Promise.withResolvers();
    const run = (_, handle) => {
      id.resolve(handle.id);
      return work(handle);
    };
    await warden.addEngine("chat", { run, streams });
    const delegated = await warden.delegate({ agent: "chat", text: "work" });
    expect(await id.promise).toBe(delegated.run);
    return delegated.run;
  },
};

describe.each(Object.entries(starters))("the handle of %s", (_, start) => {
  it("keeps a long result whole and as written, with its usage", async () => {
    const warden = await open();
    const answer = `Review:\n${'  if (a < b) say(`"x"`);\n'.repeat(4_000)}Verdict: ship`;
    const run = await start(warden, ({ usage }) => {
      usage({ tokens: 100, cost: 0.5 });
      usage({ tokens: 20, cost: Number.NaN });
      return answer;
    });
    expect(await ended(warden, run)).toMatchObject({ status: "completed" });
    expect(await warden.getResult({ run })).toMatchObject({ answer, usage: { tokens: 120, cost: 0.5 } });
  });

  it("calls silence a stall once activity is promised, but not before, nor within an operation", async () => {
    const warden = await open({ policy: { quietAfterMs: 100 } });
    const [first, second] = [Promise.withResolvers(), Promise.withResolvers()];
    const run = await start(warden, async (handle) => {
      await first.promise;
      await handle.operation("build", () => second.promise, { budgetMs: 60_000, detail: "make all" });
      await untilAborted(handle);
    });
    const healthAfterSilence = async () => {
      await new Promise((resolve) => setTimeout(resolve, 200));
      return (await cardOf(warden, run)).health;
    };
    expect(await healthAfterSilence()).toBe("working");
    first.resolve();
    await until(warden, async () => (await warden.getRun({ run })).facts.operations?.length);
    expect(await healthAfterSilence()).toBe("working");
    second.resolve();
    await expect.poll(async () => (await cardOf(warden, run)).health).toBe("stalled");
    await warden.cancel({ run });
    expect(await ended(warden, run)).toMatchObject({ status: "cancelled" });
  });

  it("calls a stream that never yields a stall, with streams: true", async () => {
    const warden = await open({ policy: { quietAfterMs: 50 } });
    const run = await start(warden, untilAborted, true);
    await expect.poll(async () => (await cardOf(warden, run)).health).toBe("stalled");
  });

  it("asks for an approval exactly, then for words, and is cancelled while it asks", async () => {
    const warden = await open();
    const command = `curl -H "Authorization: Bearer ghp_${"a1B2".repeat(9)}" example.com`;
    const replies = [];
    const run = await start(warden, async ({ ask }) => {
      replies.push(await ask(command), await ask("Which one?", { options: ["red", "blue"] }));
      await ask("Once more?").catch((error) => replies.push(error.name));
    });
    expect(await questionOf(warden, run)).toMatchObject({ kind: "approval", text: command, answerable: true });
    expect(await cardOf(warden, run)).toMatchObject({ health: "waiting", needsYou: true });
    await warden.answer({ run, decision: "deny" });
    await expect.poll(() => questionOf(warden, run)).toMatchObject({ kind: "words", options: ["red", "blue"] });
    await warden.answer({ run, text: "blue" });
    await expect.poll(() => questionOf(warden, run)).toMatchObject({ text: "Once more?" });
    await warden.cancel({ run });
    expect(await ended(warden, run)).toMatchObject({ status: "cancelled" });
    expect(replies).toEqual([{ decision: "deny" }, { decision: "allow", text: "blue" }, "AbortError"]);
  });

  it("gives a message to its agent's inbox among several that wait", async () => {
    const warden = await open();
    const agents = ["billing", "search", "support"];
    const firstLetter = async ({ inbox }) => {
      for await (const { text } of inbox) return text;
    };
    const heard = agents.map((agent) => warden.track({ agent, title: "Wait for a note" }, firstLetter));
    await until(warden, async () => (await warden.status()).agents.length === agents.length);
    for (const [at, to] of agents.entries()) {
      await warden.send({ to, text: `For ${to}` });
      expect(await heard[at]).toBe(`For ${to}`);
    }
  });

  it("takes messages in order, and leaves unread the one that it did not ask for", async () => {
    const warden = await open();
    const [heard, leave] = [[], Promise.withResolvers()];
    const run = await start(warden, async ({ inbox }) => {
      for await (const { text } of inbox) if (heard.push(text) === 2) break;
      await leave.promise;
    });
    await until(warden, async () => (await warden.status()).agents.length);
    const sent = [];
    for (const text of ["one", "two", "three"]) sent.push((await warden.send({ to: "chat", text })).id);
    await expect.poll(() => heard).toEqual(["one", "two"]);
    expect(await Promise.all(sent.map((message) => warden.getMessage({ message })))).toMatchObject([
      { state: "consumed", run },
      { state: "consumed", run },
      { state: "queued" },
    ]);
    leave.resolve();
    expect(await ended(warden, run)).toMatchObject({ status: "completed" });
  });

  it("waits out an observed usage limit, and does not call it a failure or a completion", async () => {
    const warden = await open();
    const giveUp = Promise.withResolvers();
    const run = await start(warden, ({ observe }) => {
      observe("ai-sdk", { type: "start" });
      observe("ai-sdk", { type: "error", error: { statusCode: 429, message: "Slow down" } });
      return giveUp.promise;
    });
    await until(warden, async () => (await warden.getRun({ run })).facts.waitingReason === "engine_limit");
    giveUp.resolve("");
    const outcome = expect.stringContaining("usage limit: Slow down");
    expect(await ended(warden, run)).toMatchObject({ status: "interrupted", outcome });
  });

  it.each([
    [529, "platform_interrupt"],
    [401, "engine_auth"],
  ])("parks on an observed %i, until the host begins another turn", async (statusCode, reason) => {
    const warden = await open();
    const [again, done] = [Promise.withResolvers(), Promise.withResolvers()];
    const run = await start(warden, async ({ observe }) => {
      observe("ai-sdk", { type: "start" });
      observe("ai-sdk", { type: "error", error: { statusCode, message: "Not now" } });
      await again.promise;
      observe("ai-sdk", { type: "start" });
      return done.promise;
    });
    const factsOf = async () => (await warden.getRun({ run })).facts;
    await until(warden, async () => (await factsOf()).waitingReason === reason);
    expect((await factsOf()).waitingUntil).toBeFalsy();
    again.resolve();
    await until(warden, async () => !(await factsOf()).waitingReason);
    done.resolve("Done at last");
    expect(await ended(warden, run)).toMatchObject({ status: "completed" });
  });

  it.each([
    [new TypeError("fetch failed", { cause: new Error("connect ECONNREFUSED") }), "fetch failed: connect ECONNREFUSED"],
    [new AggregateError([new Error("one"), new Error("two")]), "one; two"],
    [new Error("It broke: badly", { cause: "badly" }), "It broke: badly"],
    [new Error("Refused", { cause: { headers: {} } }), "Refused"],
    [new RangeError(), "RangeError"],
  ])("fails with the causes of %s", async (error, outcome) => {
    const warden = await open();
    const run = await start(warden, () => Promise.reject(error));
    await ended(warden, run);
    expect((await warden.getRun({ run })).facts).toMatchObject({ status: "failed", outcome });
  });

  it("reads a line that was not parsed", async () => {
    const warden = await open();
    const lines = ['{"type":"turn.started"}', "a warning", '{"type":"turn.failed","error":{"message":"Broken"}}'];
    const run = await start(warden, ({ observe }) => {
      for (const line of lines) observe("codex", line);
    });
    expect(await ended(warden, run)).toMatchObject({ status: "failed", outcome: expect.stringContaining("Broken") });
  });

  it("takes an endless budget for a long one", async () => {
    const warden = await open();
    const run = await start(warden, (handle) =>
      handle.operation("watch", () => untilAborted(handle), { budgetMs: Number.POSITIVE_INFINITY }),
    );
    const operation = await until(warden, async () => (await warden.getRun({ run })).facts.operations?.[0]);
    expect(operation.budgetMs).toBeGreaterThan(365 * 24 * 3_600_000);
  });

  it("does not quote a question that was answered while an older one is open", async () => {
    const warden = await open();
    const run = await start(warden, ({ ask }) => Promise.all([ask("rm -rf build"), ask("ls")]));
    await until(warden, async () => (await warden.getRun({ run })).questions.length === 2);
    await warden.answer({ run, question: "ask-2", decision: "allow" });
    await until(warden, async () => (await warden.getRun({ run })).facts.waitingIds.length === 1);
    expect((await cardOf(warden, run)).report).toMatch(/^Waiting, not stalled: paused for a person's answer(?!.*“ls”)/);
  });

  it("gets an answer to each of more questions than can be open at once", async () => {
    const warden = await open();
    const ids = Array.from({ length: 70 }, (_, n) => `ask-${n + 1}`);
    const run = await start(warden, async ({ ask }) => (await Promise.all(ids.map((id) => ask(id)))).length);
    for (const question of ids) {
      await until(warden, async () => (await warden.getRun({ run })).facts.waitingIds?.includes(question));
      await warden.answer({ run, question, decision: "allow" });
    }
    await ended(warden, run);
    expect(await warden.getResult({ run })).toMatchObject({ answer: "70" });
  });

  it("logs a hundred thousand deltas as a few events, and answers with the observed reply", async () => {
    const warden = await open();
    const run = await start(warden, ({ observe }) => {
      observe("ai-sdk", { type: "start" });
      for (let i = 0; i < 100_000; i++) observe("ai-sdk", { type: "text-delta", text: "a " });
      observe("ai-sdk", { type: "text-delta", text: "end" });
      observe("ai-sdk", { type: "text-end" });
      observe("ai-sdk", { type: "finish", finishReason: "stop" });
    });
    await ended(warden, run);
    expect((await warden.getRunLog({ run })).events.length).toBeLessThan(20);
    expect((await warden.getResult({ run })).answer).toBe(`${"a ".repeat(100_000)}end`);
  });
});

describe("track", () => {
  it("gives the value, rethrows the very error, and keeps the caller's context", async () => {
    const [warden, request, error] = [await open(), new AsyncLocalStorage(), new RangeError("no such file")];
    const work = async (run) => [request.getStore(), await run.operation("step", () => request.getStore())];
    const seen = await Promise.all(["a", "b"].map((name) => request.run(name, () => warden.track({}, work))));
    expect(seen.flat()).toEqual(["a", "a", "b", "b"]);
    await expect(warden.track({ title: "doomed" }, () => Promise.reject(error))).rejects.toBe(error);
    expect(await warden.listRuns({ status: "failed" })).toMatchObject([
      { title: "doomed", outcome: expect.stringContaining("no such file") },
    ]);
  });

  it("refuses wrong arguments by name, and a closed warden, without running the work", async () => {
    const warden = await open();
    const work = () => expect.unreachable();
    await expect(warden.track({ agent: "two words" }, work)).rejects.toThrow(/agent/);
    await expect(warden.track({ stream: true }, work)).rejects.toThrow(/stream/);
    await expect(warden.track(work)).rejects.toThrow(/then a function/);
    await warden.close();
    await expect(warden.track({}, work)).rejects.toMatchObject({ code: "unavailable" });
  });

  it("has a thousand runs open at once under one name, and cancels only the one that is named", async () => {
    const warden = await open();
    const [handles, release] = [[], Promise.withResolvers()];
    const work = (run) => {
      handles.push(run);
      run.activity();
      return release.promise;
    };
    const all = Array.from({ length: 1_000 }, () => warden.track({ agent: "chat" }, work));
    const count = async (status) => (await warden.countRuns({ agent: "chat", status })).count;
    await expect.poll(async () => [handles.length, await count("running")], { timeout: 30_000 }).toEqual([1000, 1000]);
    await Promise.all([untilAborted(handles[500]), warden.cancel({ run: handles[500].id })]);
    release.resolve("done");
    await Promise.all(all);
    await expect.poll(() => count("completed"), { timeout: 30_000 }).toBe(999);
    expect(await count("cancelled")).toBe(1);
  }, 60_000);

  it("sends heartbeats at the pace that the policy needs", async () => {
    const warden = await open({ policy: { stalledAfterMs: 80 } });
    const run = await starters.track(warden, untilAborted);
    const aliveAt = new Set();
    await until(warden, async () => aliveAt.add((await warden.getRun({ run })).facts.lastAliveAt).size > 3);
    expect(await cardOf(warden, run)).toMatchObject({ status: "running" });
  });

  it.each(["refuses writes", "loses its replies"])("goes on while the store %s, and counts once", async (fault) => {
    let away = false;
    const failure = Effect.fail(new StoreError({ message: "away" }));
    const flaky = Store.useSync((store) => ({
      ...store,
      commit: (...writes) => {
        if (!away) return store.commit(...writes);
        return fault === "refuses writes" ? failure : Effect.andThen(store.commit(...writes), failure);
      },
    }));
    const db = Layer.provide(Layer.effect(Store, flaky), Sqlite.layer({ path: ":memory:" }));
    const warden = await open({ db, logger: () => {} });
    away = true;
    const run = await warden.track({ agent: "chat" }, async ({ id, usage, operation, progress }) => {
      usage({ tokens: 7 });
      progress("halfway");
      return operation("step", () => id);
    });
    away = false;
    await expect.poll(() => cardOf(warden, run), { timeout: 5_000 }).toMatchObject({ status: "completed" });
    expect(await warden.getResult({ run })).toMatchObject({ answer: run, usage: { tokens: 7 } });
    const types = (await warden.getRunLog({ run })).events.map(({ type }) => type);
    expect(types.filter((type) => /said|operation|ended/.test(type))).toEqual([
      "said",
      "operation_started",
      "operation_ended",
      "ended",
    ]);
  });

  it("stores the rest when the hub refuses one event, and logs why", async () => {
    const logged = [];
    const warden = await open({ logger: ({ message }) => logged.push(message) });
    const error = { statusCode: 429, responseHeaders: { "retry-after": "Fri, 31 Dec 9999 23:59:59 GMT" } };
    const run = await starters.track(warden, ({ observe }) => observe("ai-sdk", { type: "error", error }));
    expect(await ended(warden, run)).toMatchObject({ status: "interrupted" });
    expect(logged).toContainEqual(expect.stringMatching(/left out.*event.until/));
  });

  it("aborts its runs as the warden closes, and stores them as interrupted", async () => {
    const db = join(scratch(), "hub.db");
    const [first, read] = [await open({ db }), Promise.withResolvers()];
    const run = await starters.track(first, async ({ inbox }) => read.resolve(await Array.fromAsync(inbox)));
    await first.close();
    expect(await read.promise).toEqual([]);
    expect(await cardOf(await open({ db }), run)).toMatchObject({ status: "interrupted" });
  });

  it("sets the progress line", async () => {
    const warden = await open();
    const run = await starters.track(warden, (handle) => {
      handle.progress("Reading files");
      return untilAborted(handle);
    });
    expect(await cardWhen(warden, run, (card) => card.progress)).toMatchObject({
      progress: expect.stringContaining("Reading files"),
    });
  });
});

describe("an embedded engine", () => {
  it("is added beside others, and a wrong one is refused", async () => {
    const warden = await open({ engines: { first: async () => "one" } });
    await warden.addEngine("second", async () => "two");
    const runs = await Promise.all(["first", "second"].map((agent) => warden.delegate({ agent, text: "go" })));
    expect(runs).toMatchObject([{ action: "start" }, { action: "start" }]);
    await Promise.all(runs.map(({ run }) => ended(warden, run)));
    expect(await warden.getResult({ run: runs[1].run })).toMatchObject({ answer: "two" });
    await expect(warden.addEngine("third", { run: () => "", chek: () => true })).rejects.toThrow(/third/);
  });

  it.each([
    [() => true, "completed", "verified"],
    [() => ({ passed: false, output: "2 tests failed" }), "failed", "refuted"],
    [() => "yes", "failed", "unverified"],
    [() => Promise.reject(new Error("no compiler")), "failed", "unverified"],
  ])("is judged by the check %s", async (check, status, done) => {
    const warden = await open({ engines: { coder: { run: () => "All tests pass.", check } } });
    const { run } = await warden.delegate({ agent: "coder", text: "go" });
    expect(await ended(warden, run)).toMatchObject({ status, done });
  });
});

it("holds the queue of a function engine whose account cannot pay", async () => {
  const warden = await open();
  const queued = Promise.withResolvers();
  await warden.addEngine("chat", async (_, { observe }) => {
    await queued.promise;
    observe("ai-sdk", { type: "start" });
    observe("ai-sdk", { type: "error", error: { statusCode: 402, message: "Your credit balance is too low" } });
  });
  const first = await warden.delegate({ agent: "chat", text: "one" });
  const second = await warden.delegate({ agent: "chat", text: "two" });
  queued.resolve();
  expect(await ended(warden, first.run)).toMatchObject({ status: "failed" });
  expect((await warden.status({})).agents).toMatchObject([{ connectivity: { canWork: false } }]);
  expect(await cardOf(warden, second.run)).toMatchObject({ status: "queued" });
});
