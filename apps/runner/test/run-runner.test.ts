import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Logger from "effect/Logger";
import { expect, it, onTestFinished, vi } from "vitest";
import { WebSocketServer } from "ws";
import { addAgent } from "../src/agent-config.ts";
import { runRunner } from "../src/run-runner.ts";
import { alive, scratchFolder, shell } from "./scratch.ts";

const until = (find) => vi.waitUntil(find, { timeout: 20_000, interval: 5 });

/** A runner with real files, sockets and processes, against a hub that only welcomes and acknowledges. */
const setUp = async (home = scratchFolder()) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const [frames, reports, logs] = [[], [], []];
  const send = (frame) => [...server.clients].at(-1).send(JSON.stringify(frame));
  const times = { now: Date.now(), pingEveryMs: 30_000, silenceLimitMs: 90_000, heartbeatEveryMs: 30_000 };
  server.on("connection", (socket) =>
    socket.on("message", (data) => {
      const frame = JSON.parse(data);
      frames.push(frame);
      reports.push(...(frame.reports ?? []).map(({ report }) => report));
      if (frame.type === "hello") send({ type: "welcome", epoch: 1, acked: reports.length, ...times });
      if (frame.type === "reports") send({ type: "ack", seq: reports.length });
    }),
  );
  const options = { home, name: "laptop", version: "1", token: "t", env: { PATH: process.env.PATH } };
  const program = (more) =>
    runRunner({ ...options, hubs: [`127.0.0.1:${server.address().port}`], ...more }).pipe(
      Effect.provide(Logger.layer([Logger.make(({ message }) => logs.push(`${message}`))])),
    );
  const boot = () =>
    new Promise((resolve) => {
      const stop = () => Effect.runPromise(Fiber.interrupt(fiber));
      const fiber = Effect.runFork(program({ onConnected: () => resolve(stop) }));
      onTestFinished(stop);
    });
  const command = (command) => send({ type: "request", request: 1, command: { agent: "dev", run: "r1", ...command } });
  return {
    ...{ home, frames, reports, logs, program, boot, command },
    add: (script) =>
      Effect.runSync(addAgent(home, { name: "dev", engine: "command", dir: home, command: shell(script) })),
    start: (run = "r1") => command({ type: "start", id: `${run}-go`, run, text: "hello" }),
    said: async () => (await until(() => reports.find(({ type }) => type === "progress"))).text,
    ended: async (run = "r1") =>
      (await until(() => reports.find((one) => one.run === run && one.event?.type === "ended"))).event,
  };
};

it("picks up an agent added while it runs, keeps it through a broken edit, and runs it twice", async () => {
  const r = await setUp();
  await r.boot();
  r.add("tr a-z A-Z");
  expect((await until(() => r.frames.find(({ type }) => type === "offers"))).offers).toMatchObject([
    { agent: "dev", engine: "command", engineState: "ready", input: "objective" },
  ]);
  writeFileSync(join(r.home, "agents.json"), "{");
  await until(() => r.logs.some((line) => line.includes("agents.json")));
  for (const run of ["r1", "r2"]) {
    r.start(run);
    expect(await r.ended(run)).toMatchObject({
      status: "completed",
      outcome: "HELLO",
    });
  }
});

it("reports a cancel only when a grandchild that ignores SIGTERM is gone", async () => {
  const r = await setUp();
  r.add(`sh -c 'trap "" TERM; echo $$; exec sleep 60' & wait`);
  await r.boot();
  r.start();
  const pid = Number(await r.said());
  r.command({ type: "cancel", graceMs: 400 });
  expect([(await r.ended()).status, await alive(pid)]).toEqual(["cancelled", []]);
});

it("stops its engines when interrupted, and reports their runs after its next start", async () => {
  const r = await setUp();
  r.add("echo $$; exec sleep 60");
  const stop = await r.boot();
  r.start();
  const pid = Number(await r.said());
  await stop();
  expect(await alive(pid)).toEqual([]);
  await r.boot();
  expect(await r.ended()).toMatchObject({ status: "interrupted", outcome: "The runner was stopped during this run." });
});

it("opens a stored spool of format 1 whole", async () => {
  const r = await setUp();
  cpSync(new URL("fixtures/spool-format-1.sqlite", import.meta.url), join(r.home, "spools", "laptop", "1.sqlite"));
  r.add("cat");
  await r.boot();
  await r.ended("open");
  expect(r.frames[0]).toMatchObject({ spool: "fixture", runs: ["stopped", "open"] });
  expect(r.reports).toMatchObject([
    { run: "stopped", event: { status: "cancelled" } },
    { type: "progress", run: "open", text: "größe" },
    { type: "receipt", message: "m1", state: "doubted" },
    { run: "open", event: { status: "interrupted" } },
  ]);
  r.command({ type: "lookup", id: "m1", round: 0 });
  r.start("stopped");
  const results = () => r.frames.flatMap(({ result }) => result?.outcome ?? []);
  await until(() => results().length === 2);
  expect(results()).toEqual(["done", "refused"]);
});

it.each([
  [{ name: "../x" }, /Invalid runner name/],
  [{ hubs: [] }, /at least one hub/],
])("refuses to start with %j", async (options, cause) => {
  const { program } = await setUp();
  expect((await Effect.runPromise(Effect.flip(program(options)))).message).toMatch(cause);
});
