/** A hub on one machine, and a runner named `far` on another, which dials it through a link that a test can break. */
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeClient } from "@runwarden/client";
import { expect, vi } from "vitest";
import { machine } from "./fixture.ts";
import { linkTo } from "./link.ts";

/** Its objective is a script. */
export const shell = { engine: "command", command: ["sh"] };

export const standIn = { engine: "codex", command: [process.execPath, join(import.meta.dirname, "stand-in-codex.ts")] };

/** A script that waits for the file `go`. It also ends when its folder is removed, so it outlives no test. */
export const gate = 'echo $$ > pid; while [ ! -e go ] && [ -d "$PWD" ]; do sleep 0.05; done';

export const soon = (check) => vi.waitFor(check, { timeout: 45_000, interval: 40 });

const defaults = {
  policy: { probeGraceMs: 300 },
  delivery: {},
  timings: {
    retryBaseMs: 100,
    retryMaxMs: 300,
    sweepEveryMs: 200,
    pingEveryMs: 5_000,
    heartbeatEveryMs: 200,
    stopGraceMs: 500,
  },
};

/** Each of `agents` is this machine's configuration of one, with the hub's settings for it under `settings`. */
export function configure(box, agents) {
  const configs = Object.entries(agents).map(([name, { settings: _, ...config }]) => {
    mkdirSync(join(box.dir, name), { recursive: true });
    return { name, dir: join(box.dir, name), ...config };
  });
  writeFileSync(join(box.home, "next.json"), JSON.stringify({ agents: configs }));
  renameSync(join(box.home, "next.json"), join(box.home, "agents.json"));
}

/** `env` is the runner's. */
export async function fleet(agents, { env = {}, ...overrides } = {}) {
  const config = Object.fromEntries(
    Object.entries(defaults).map(([section, values]) => [section, { ...values, ...overrides[section] }]),
  );
  const box = machine({ config });
  const far = machine({ env });
  const first = await box.up("--no-runner");
  const link = await linkTo(first.port);
  const api = box.client();
  const { token, id: tokenId } = await api.createToken({ kind: "runner", name: "far" });
  configure(far, agents);
  for (const [agent, { engine, settings }] of Object.entries(agents)) {
    await api.putAgent({ agent, engine, runner: "far", ...settings });
  }
  const path = (agent, file) => join(agents[agent].dir ?? join(far.dir, agent), file);
  const matching = (read) => (expected) =>
    soon(async () => {
      const seen = await read();
      expect(seen, JSON.stringify(seen)).toMatchObject(expected);
      return seen;
    });

  const made = {
    box,
    far,
    link,
    api,
    token,
    tokenId,
    hub: first,
    runner: await far.runner(link, { name: "far", token }),
    async restartHub() {
      await made.hub.stop("SIGKILL");
      made.hub = await box.up("--no-runner", "--port", first.port);
    },
    async restartRunner() {
      await made.runner.stop("SIGKILL");
      made.runner = await far.runner(link, { name: "far", token });
    },
    configure: (next) => configure(far, next),
    /** A client with an agent's token. */
    as: async (name) => makeClient({ url: first.url, ...(await api.createToken({ kind: "agent", name })) }),
    delegate: async (agent, text) => (await api.delegate({ agent, text })).run,
    send: async (to, text, more = {}) => (await api.send({ to, text, ...more })).id,

    /** These wait until the thing matches, and give it. */
    card: (run, expected) => matching(async () => (await api.getRun({ run })).card)(expected),
    facts: (run, expected) => matching(async () => (await api.getRun({ run })).facts)(expected),
    message: (message, expected) => matching(() => api.getMessage({ message }))(expected),
    agent: (agent, expected) => matching(async () => (await api.status({ agent })).agents[0])(expected),
    marks: (expected) => matching(async () => (await api.status({})).marks)(expected),

    /** Files in an agent's work folder. */
    path,
    remove: (agent, file) => rmSync(path(agent, file)),
    touch: (agent, file = "go") => writeFileSync(path(agent, file), ""),
    /** The id of the shell at the `gate`, once it is there: a run is working a moment before its script begins. */
    pid: (agent) => vi.waitUntil(() => made.lines(agent, "pid")[0], { timeout: 45_000, interval: 40 }),
    lines: (agent, file) =>
      existsSync(path(agent, file)) ? readFileSync(path(agent, file), "utf8").split("\n").slice(0, -1) : [],
  };
  return made;
}
