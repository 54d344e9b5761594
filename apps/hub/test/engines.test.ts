import { once } from "node:events";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cardWhen, crashMidRun, ended, open, scratch, until } from "./fixture.ts";

const delegate = async (warden, text) => (await warden.delegate({ agent: "coder", text })).run;

it("can work as soon as the warden exists, and runs its calls one at a time, in order", async () => {
  const trace = [];
  const coder = async (text) => {
    trace.push(`start ${text}`);
    await new Promise(setImmediate);
    trace.push(`end ${text}`);
    if (text === "b") throw new Error("no such file");
    return `did ${text}`;
  };
  const warden = await open({ engines: { coder } });
  expect((await warden.status()).agents).toMatchObject([{ name: "coder", connectivity: { canWork: true } }]);
  const runs = [await delegate(warden, "a"), await delegate(warden, "b"), await delegate(warden, "c")];
  expect(await Promise.all(runs.map((run) => ended(warden, run)))).toMatchObject([
    { status: "completed", outcome: expect.stringContaining("did a") },
    { status: "failed", outcome: expect.stringContaining("no such file") },
    { status: "completed", outcome: expect.stringContaining("did c") },
  ]);
  expect(trace).toEqual(["start a", "end a", "start b", "end b", "start c", "end c"]);
});

it("takes a message as a run of its own", async () => {
  const heard = [];
  const warden = await open({ engines: { coder: async (text) => void heard.push(text) } });
  const { id } = await warden.send({ to: "coder", text: "look at the logs" });
  const { run } = await until(warden, async () => {
    const message = await warden.getMessage({ message: id });
    return message.state === "consumed" && message;
  });
  expect(await ended(warden, run)).toMatchObject({ status: "completed" });
  expect(heard).toEqual([expect.stringContaining("look at the logs")]);
});

it("shows progress, and is stopping until a cancelled function settles", async () => {
  const [aborted, cleanedUp] = [Promise.withResolvers(), Promise.withResolvers()];
  const coder = async (_, { signal, progress }) => {
    progress("Reading files");
    await once(signal, "abort");
    aborted.resolve();
    await cleanedUp.promise;
  };
  const warden = await open({ engines: { coder } });
  const run = await delegate(warden, "work");
  await cardWhen(warden, run, (card) => card.progress?.includes("Reading files"));
  await warden.cancel({ run });
  await aborted.promise;
  expect((await warden.getRun({ run })).card).toMatchObject({ status: "running", stopping: true });
  cleanedUp.resolve();
  expect(await ended(warden, run)).toMatchObject({ status: "cancelled" });
});

it("abandons a cancelled function after the grace, says so, and ignores what it does later", async () => {
  const [late, next] = [Promise.withResolvers(), Promise.withResolvers()];
  const coder = async (text, { progress }) => {
    progress(`at ${text}`);
    if (text === "next") return next.promise;
    await late.promise;
    progress("too late");
    return "too late";
  };
  const warden = await open({ engines: { coder }, timings: { stopGraceMs: 20 } });
  const [stuck, queued] = [await delegate(warden, "stuck"), await delegate(warden, "next")];
  await cardWhen(warden, stuck, (card) => card.progress?.includes("at stuck"));
  await warden.cancel({ run: stuck });
  const abandoned = { status: "cancelled", outcome: expect.stringContaining("cannot be killed and was abandoned") };
  expect(await ended(warden, stuck)).toMatchObject(abandoned);
  await cardWhen(warden, queued, (card) => card.progress?.includes("at next"));
  late.resolve();
  await new Promise(setImmediate);
  next.resolve("on time");
  expect(await ended(warden, queued)).toMatchObject({
    status: "completed",
    outcome: expect.stringContaining("on time"),
  });
  expect(await ended(warden, stuck)).toMatchObject(abandoned);
});

it("stores its runs' endings as it closes, so that a warden of another name goes on with the queue", async () => {
  const db = join(scratch(), "hub.db");
  const signals = [];
  const first = await open({ db, engines: { coder: (_, { signal }) => new Promise(() => signals.push(signal)) } });
  const [stuck, queued] = [await delegate(first, "stuck"), await delegate(first, "queued")];
  await cardWhen(first, stuck, (card) => card.health === "working" && signals.length > 0);
  await first.close();
  expect(signals.map((signal) => signal.aborted)).toEqual([true]);

  const texts = [];
  const second = await open({ db, runnerName: "green", engines: { coder: async (text) => void texts.push(text) } });
  expect((await second.getRun({ run: stuck })).card).toMatchObject({
    status: "interrupted",
    outcome: expect.stringContaining("was abandoned"),
  });
  expect(await ended(second, queued)).toMatchObject({ status: "completed" });
  expect(texts).toEqual(["queued"]);
});

it("delivers through the transport of a host's own Engine", async () => {
  const coder = {
    name: "echo",
    input: "turns",
    streams: true,
    open: async ({ emit }) => {
      const send = async ({ text }) => {
        emit({ type: "turn_started" });
        emit({ type: "turn_ended", ending: { status: "completed", outcome: text } });
        return { result: "consumed" };
      };
      const transports = () => [{ tier: "my-queue", confirms: () => true, send }];
      return { transports, look: async () => "idle", interrupt: async () => {}, close: async () => {} };
    },
  };
  const warden = await open({ engines: { coder } });
  const { id } = await warden.send({ to: "coder", text: "hello" });
  const message = await until(warden, async () => {
    const seen = await warden.getMessage({ message: id });
    return seen.state === "consumed" && seen.attempts.length > 0 && seen;
  });
  expect(message.attempts).toMatchObject([{ tier: "my-queue" }]);
  expect((await ended(warden, message.run)).outcome).toContain("hello");
});

it("ends the run of a host that was killed, and works again", async () => {
  const db = join(scratch(), "hub.db");
  const lost = crashMidRun({ db });
  const warden = await open({ db, engines: { coder: async () => "ok" } });
  expect(await ended(warden, lost)).toMatchObject({ status: "interrupted" });
  expect(await ended(warden, await delegate(warden, "again"))).toMatchObject({ status: "completed" });
});

it("keeps the outcome of a function that returned just before the close", async () => {
  const db = join(scratch(), "hub.db");
  const [called, result] = [Promise.withResolvers(), Promise.withResolvers()];
  const coder = () => {
    called.resolve();
    return result.promise;
  };
  const first = await open({ db, engines: { coder } });
  const [run, queued] = [await delegate(first, "work"), await delegate(first, "more")];
  await called.promise;
  result.resolve("all done");
  await result.promise;
  await first.close();
  const second = await open({ db, runnerName: "green", engines: { coder: async () => "more done" } });
  expect((await second.getRun({ run })).card).toMatchObject({ status: "completed" });
  expect(await ended(second, queued)).toMatchObject({ status: "completed" });
});

it("leaves a run that was delegated just before the close to a warden of another name", async () => {
  const db = join(scratch(), "hub.db");
  const calls = [];
  const coder = async (text) => void calls.push(text);
  const first = await open({ db, engines: { coder } });
  const [runs] = await Promise.all([Promise.all([delegate(first, "a"), delegate(first, "b")]), first.close()]);
  const second = await open({ db, runnerName: "green", engines: { coder } });
  await Promise.all(runs.map((run) => ended(second, run)));
  expect(calls).toEqual(["a", "b"]);
});

it("keeps what is in an object that a function returns or throws", async () => {
  const coder = (text) => (text === "throw" ? Promise.reject({ status: 429 }) : Promise.resolve({ files: 3 }));
  const warden = await open({ engines: { coder } });
  expect((await ended(warden, await delegate(warden, "return"))).outcome).toContain("files: 3");
  expect((await ended(warden, await delegate(warden, "throw"))).outcome).toContain("status: 429");
});

it.each([
  ["the port that it opened", { listen: { port: 0 } }, (warden) => `${warden.url}/mcp`],
  ["the host's own server", { toolsUrl: "http://localhost/mcp" }, () => "http://localhost/mcp"],
])("gives an Engine its agent's tools on %s", async (_, options, expected) => {
  const given = Promise.withResolvers();
  const coder = {
    name: "mine",
    input: "turns",
    streams: false,
    open: async ({ tools }) => {
      given.resolve(tools);
      throw new Error("It has seen enough.");
    },
  };
  const warden = await open({ engines: { coder }, ...options });
  await delegate(warden, "work");
  const { url, token } = await given.promise;
  expect(url).toBe(expected(warden));
  const response = await warden.handler(
    new Request(new URL("/v1/tools", url), { headers: { authorization: `Bearer ${token}` } }),
  );
  expect(await response.json()).toContainEqual(expect.objectContaining({ name: "report_progress" }));
});

it("refuses a toolsUrl that is only a path", async () => {
  await expect(open({ toolsUrl: "/mcp" })).rejects.toThrow(/toolsUrl.*http/);
});

it("stops waiting for the end of a run that does not exist, or whose warden has closed", async () => {
  const warden = await open();
  await expect(warden.untilEnded("deploy")).rejects.toMatchObject({ code: "not-found" });
  await warden.report({ run: "deploy", source: "ci", seq: 1, event: { type: "started" } });
  const waiting = expect(warden.untilEnded("deploy")).rejects.toMatchObject({ code: "unavailable" });
  await warden.close();
  await waiting;
});
