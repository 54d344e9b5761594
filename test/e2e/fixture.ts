/**
 * A machine for end-to-end tests: a temporary home, and real processes of the built bin.
 * Whatever a test starts is killed by its id when the test ends.
 *
 *   const box = machine({ config: quick });
 *   await box.up();
 *   await box.ok("agent", "add", "echo", "--engine", "command", "--", "cat");
 *   await box.until((status) => status.agents[0]?.connectivity.canWork);
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { makeClient } from "@runwarden/client";
import { expect, onTestFinished, vi } from "vitest";
import { diesWithTheTests } from "./reaper.ts";

export const bin = resolve(import.meta.dirname, "../../bin/runwarden.js");

/** Short enough to watch, and long enough for a loaded machine. */
export const quick = {
  policy: { stalledAfterMs: 2_000, sweepAfterMs: 3_000, sweepGraceMs: 500, probeGraceMs: 500 },
  timings: { sweepEveryMs: 200, leaseEveryMs: 500, pingEveryMs: 700, heartbeatEveryMs: 300, stopGraceMs: 500 },
};

/** Polls until `look` gives something truthy, and returns that. */
export const eventually = (look) => vi.waitUntil(look, { timeout: 30_000, interval: 50 });

/** Arguments that run a script on this Node. */
export const script = (source) => [process.execPath, "-e", source];

function killGroup(pid) {
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** `env` is added to an environment that holds nothing of the user's. */
export function machine({ config = undefined, env = {} } = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "rw-")));
  const home = join(dir, "home");
  const tools = join(dir, "bin");
  for (const folder of [home, tools]) mkdirSync(folder, { mode: 0o700 });
  // Only these are on PATH, so no test can start an engine that is installed on this machine.
  for (const tool of ["sh", "cat", "sleep", "ps", "git"]) {
    const found = [`/usr/bin/${tool}`, `/bin/${tool}`].find(existsSync);
    if (found) symlinkSync(found, join(tools, tool));
  }
  if (config) writeFileSync(join(home, "config.json"), JSON.stringify(config));
  const baseEnv = { PATH: tools, HOME: dir, RUNWARDEN_HOME: home, ...env };
  const started = [];
  onTestFinished(async () => {
    for (const { pid, exited } of started) if (!exited()) killGroup(pid);
    await Promise.all(started.map(({ gone }) => gone));
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  });

  /** Starts a command in a process group of its own. Its stdin stays open unless `input` is given. */
  function start(args, { env: extra = {}, input = undefined } = {}) {
    const child = spawn(process.execPath, [bin, ...args], { cwd: dir, env: { ...baseEnv, ...extra }, detached: true });
    diesWithTheTests(child, { group: true });
    const output = { stdout: "", stderr: "" };
    let closed = false;
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    child.stdin.on("error", () => {});
    if (input !== undefined) child.stdin.end(input);
    const gone = once(child, "exit");
    const ended = once(child, "close").then(([code, signal]) => {
      closed = true;
      return { code, signal, ...output };
    });
    const handle = {
      pid: child.pid,
      stdin: child.stdin,
      output,
      /** `{code, signal, stdout, stderr}`, once the process and all that share its output have ended. */
      ended,
      gone,
      exited: () => closed,
      signal: (signal) => child.kill(signal),
      stop: (signal = "SIGTERM") => {
        child.kill(signal);
        return gone;
      },
      /** The first match in its output. Fails at once if the process ends without one. */
      says: (pattern, stream = "stdout") =>
        eventually(() => {
          const match = pattern.exec(output[stream]);
          if (!match && closed) throw new Error(`${args.join(" ")} ended without ${pattern}:\n${output.stderr}`);
          return match;
        }),
    };
    started.push(handle);
    return handle;
  }

  const cli = (args, options = {}) => start(args, { input: "", ...options }).ended;

  /** Runs a command that must succeed, and gives its output. */
  async function ok(...args) {
    const { code, stdout, stderr } = await cli(args);
    expect(code, `${args.join(" ")}: ${stderr}`).toBe(0);
    return stdout;
  }

  const token = () => readFileSync(join(home, "owner.token"), "utf8").trim();
  let url = "";
  /** The owner's client of the hub that this machine started last. */
  const client = () => makeClient({ url, token: token() });

  return {
    dir,
    home,
    env: baseEnv,
    start,
    cli,
    ok,
    token,
    client,
    json: async (...args) => JSON.parse(await ok(...args, "--json")),

    /** A ready hub, on a free port unless `--port` is given. */
    async up(...args) {
      const hub = start(["up", "--port", "0", "--json", ...args]);
      url = JSON.parse((await hub.says(/^.*\n/))[0]).url;
      return { ...hub, url, port: new URL(url).port };
    },

    /** A connected runner of `hub`. On another machine than the hub's, give it a token. */
    async runner(hub, { name = "box", token: given = undefined, args = [] } = {}) {
      const runner = start(["runner", "--hub", hub.url, "--name", name, ...args], {
        env: given ? { RUNWARDEN_TOKEN: given } : {},
      });
      await runner.says(/is connected/);
      return runner;
    },

    /** Polls status until `holds` gives something truthy, and returns that. */
    async until(holds) {
      let last = {};
      try {
        return await eventually(async () => {
          last = await client().status({});
          return holds(last);
        });
      } catch (error) {
        throw new Error(`Status never met ${holds}. It was ${JSON.stringify(last, null, 1)}`, { cause: error });
      }
    },
  };
}
