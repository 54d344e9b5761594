/** The whole runner, with a hub that only welcomes, acknowledges and commands. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { addAgent, runRunner } from "@runwarden/runner";
import { planAttach } from "@runwarden/runner/cli";
import { forwardHook } from "@runwarden/runner/hook";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, it, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { linkSystemPrograms } from "./engines/isolation.ts";
import { cli, makeRig, until } from "./terminal/rig.ts";

const boot = async (rig, registry?) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const [frames, reports] = [[], []];
  const send = (frame) => [...server.clients].at(-1).send(JSON.stringify(frame));
  const times = { now: Date.now(), pingEveryMs: 30_000, silenceLimitMs: 90_000, heartbeatEveryMs: 30_000 };
  server.on("connection", (socket) =>
    socket.on("message", (data) => {
      const frame = JSON.parse(data);
      frames.push(frame);
      reports.push(...(frame.reports ?? []).map(({ report }) => report));
      if (frame.type === "hello") send({ type: "welcome", epoch: 1, acked: 0, ...times });
      if (frame.type === "reports") send({ type: "ack", seq: reports.length });
    }),
  );
  // This PATH has no coding agent, so no listing is run.
  linkSystemPrograms(`${rig.root}/bin`);
  const options = { home: rig.home, env: { PATH: `${rig.root}/bin` }, name: "laptop", version: "1", token: "t" };
  await new Promise((onConnected) => {
    const hubs = [`127.0.0.1:${server.address().port}`];
    const fiber = Effect.runFork(runRunner({ ...options, hubs, registry, onConnected }));
    onTestFinished(() => Effect.runPromise(Fiber.interrupt(fiber)));
  });
  const deliver = async (fields) => {
    const request = frames.length;
    send({ type: "request", request, command: { type: "deliver", agent: "ada", round: 0, text: "hi", ...fields } });
    return until(() => frames.find((frame) => frame.request === request).result);
  };
  return { reports, deliver, offered: () => frames.findLast(({ offers }) => offers).offers.map(({ agent }) => agent) };
};

it("delivers over tmux past a stale supervisor hint, but not when that tier is demanded", async () => {
  const rig = makeRig();
  const pane = rig.start(rig.promptProgram);
  await rig.shows(pane, ">");
  Effect.runSync(addAgent(rig.home, { name: "ada", engine: "pty", dir: rig.root, ...(await rig.describe(pane)) }));
  const hub = await boot(rig);
  const strict = await hub.deliver({ id: "m1", strict: "supervisor" });
  expect(strict).toMatchObject({ outcome: "refused", attempts: [{ tier: "supervisor" }] });
  await until(async () =>
    expect(await hub.deliver({ id: "m2", hint: "supervisor" })).toMatchObject({ outcome: "done", confirms: false }),
  );
  await until(() => expect(rig.submitted()).toEqual(["[Runwarden message m2] hi "]));
});

it("offers an attached session, parks its run on a usage limit, and removes it when its process is killed", async () => {
  const rig = makeRig();
  planAttach({ engine: "claude", home: rig.home, userHome: rig.root, self: cli }).apply();
  const registered = new Set();
  const hub = await boot(rig, {
    register: async ({ name }) => registered.add(name),
    unregister: async (name) => registered.delete(name),
  });
  const pane = rig.start(rig.promptProgram);
  await rig.shows(pane, ">");
  const pid = rig.tmux("display", "-p", "-t", pane, "#{pane_pid}");
  const cwd = `${rig.root}/api`;
  execFileSync("git", ["init", "-q", cwd]);
  const fire = (name, fields = {}) => {
    const stdin = Readable.from([JSON.stringify({ hook_event_name: name, session_id: "s", cwd, ...fields })]);
    return forwardHook({ home: rig.home, engine: "claude", stdin, env: { RUNWARDEN_ENGINE_PID: pid } });
  };
  await until(async () => {
    await fire("SessionStart");
    expect([[...registered], hub.offered()]).toEqual([["claude-api"], ["claude-api"]]);
  });
  await fire("UserPromptSubmit", { prompt: "fix the build" });
  await fire("StopFailure", { error: "rate_limit" });
  const events = () => hub.reports.flatMap(({ event }) => event ?? []);
  await until(() => expect(events()).toContainEqual(expect.objectContaining({ reason: "engine_limit" })));
  expect(hub.reports[0]).toMatchObject({ type: "opened", agent: "claude-api", title: "fix the build" });

  process.kill(Number(pid), "SIGKILL");
  await until(() => expect([[...registered], hub.offered()]).toEqual([[], []]));
  expect(events().at(-1)).toMatchObject({ type: "ended", status: "interrupted" });
  expect(hub.reports.find(({ type }) => type === "evidence").evidence).toMatchObject({ folderRead: true, files: [] });
});
