/** A whole installation in a temporary folder: a hub on SQLite, a runner here, and a second machine that can die. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type GitHubStandIn, startGitHubStandIn } from "@runwarden/github/stand-in";
import { createWarden, type Warden } from "@runwarden/hub";
import { addAgent } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import type { Context } from "../command-line/command.ts";
import { messageOf } from "../command-line/failure.ts";
import { logWarning } from "../service/process.ts";
import { serveRunner } from "../service/runner.ts";
import { agentScript, leashScript, pipelineScript, testScript } from "./scripts.ts";

export const repository = "acme/app";
export const stalledAfterMs = 5_000;

const settings = {
  policy: {
    stalledAfterMs,
    quietAfterMs: stalledAfterMs,
    sweepAfterMs: 6_000,
    sweepGraceMs: 1_000,
    probeGraceMs: 1_000,
  },
  timings: { sweepEveryMs: 250, stopGraceMs: 1_000, filingLagMs: 500 },
};

export interface Stage {
  readonly warden: Warden;
  readonly url: string;
  readonly github: GitHubStandIn;
  /** Kills the second machine's runner and pipeline, with no chance to say goodbye. */
  readonly pullThePlug: () => Promise<unknown>;
}

/** Cleaning up is pushed onto `undo` step by step, so that a start that fails half way leaves nothing either. */
export const setStage = async (context: Context, undo: Array<() => unknown>): Promise<Stage> => {
  const folder = mkdtempSync(join(tmpdir(), "rw-demo-"));
  // On exit, because a reader that goes away, such as `head`, ends this process at once.
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const script = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };

  const github = await startGitHubStandIn();
  undo.push(github.close);
  const warden = await createWarden({
    ...settings,
    db: join(folder, "runwarden.db"),
    listen: { port: 0 },
    command: context.command,
    github: { token: "demo", baseUrl: github.url },
  });
  undo.push(warden.close);
  const url = warden.url ?? "";
  const tokenFor = async (kind: "agent" | "runner", name: string): Promise<string> =>
    (await warden.createToken({ kind, name })).token;

  await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository });
  await warden.putAgent({ agent: "ci", engine: "none", lead: "lead" });
  const program = [process.execPath, script("agent.mjs", agentScript)];
  const checked = { check: "node test.mjs", env: { PATH: dirname(process.execPath) } };
  for (const [name, runner, part] of [
    ["coder", "laptop", "edit"],
    ["sleeper", "laptop", "hang"],
    ["boaster", "laptop", "boast"],
    ["builder", "build-box", "edit"],
  ] as const) {
    const home = join(folder, runner);
    const dir = join(home, name);
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    const config = { name, engine: "claude", dir, command: [...program, part] } as const;
    await Effect.runPromise(addAgent(home, part === "boast" ? { ...config, ...checked } : config));
    await warden.putAgent({ agent: name, engine: "claude", runner, lead: "lead" });
  }
  script("laptop/boaster/test.mjs", testScript);

  // Nothing of the user's environment but PATH reaches a part: no keys, and no other hub's address.
  const env = { PATH: context.env.PATH, HOME: folder };
  const leash = pathToFileURL(script("leash.mjs", leashScript)).href;
  const machine: Array<{ child: ChildProcess; gone: Promise<unknown> }> = [];
  const pullThePlug = (): Promise<unknown> => {
    for (const { child } of machine) child.kill("SIGKILL");
    return Promise.allSettled(machine.map(({ gone }) => gone));
  };
  undo.push(pullThePlug);
  const start = (args: ReadonlyArray<string>, token: string): void => {
    const child = spawn(process.execPath, ["--import", leash, ...args], {
      env: { ...env, RUNWARDEN_HOME: join(folder, "build-box"), RUNWARDEN_URL: url, RUNWARDEN_TOKEN: token },
      stdio: ["pipe", "ignore", "inherit"],
    });
    machine.push({ child, gone: once(child, "exit") });
  };
  start([...context.self.slice(1), "runner", "--name", "build-box"], await tokenFor("runner", "build-box"));
  start([script("pipeline.mjs", pipelineScript)], await tokenFor("agent", "ci"));

  const stop = new AbortController();
  const token = await tokenFor("runner", "laptop");
  const laptop = { home: join(folder, "laptop"), env, version: context.version, name: "laptop", hubs: [url], token };
  // The runs that its end interrupts are the demo's own, and no news.
  const stopped = serveRunner({ ...laptop, onStopping: undefined }, "text", stop.signal).catch((error) =>
    logWarning("text", messageOf(error)),
  );
  undo.push(() => {
    stop.abort();
    return stopped;
  });
  return { warden, url, github, pullThePlug };
};
