import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";
import manifest from "../../../package.json" with { type: "json" };

export const checkout = resolve(import.meta.dirname, "../../..");

export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "runwarden-launcher-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function write(dir, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text, { mode: 0o755 });
  }
}

/** Stands in for the CLI, and shows what the launcher gave it. */
const probe = `
import { readFileSync } from "node:fs";
export async function main(launch) {
  const [verb, value] = launch.args;
  if (verb === "exit") return Number(value);
  if (verb === "die") return new Promise(() => process.kill(process.pid, value) && setInterval(() => {}, 1000));
  if (verb === "cat") return process.stdout.write(readFileSync(0)), 0;
  if (verb === "warn") {
    process.emitWarning("SQLite is an experimental feature and might change at any time", "ExperimentalWarning");
    return process.emitWarning("something else"), 0;
  }
  if (verb !== "wait") return console.log(JSON.stringify({ ...launch, cwd: process.cwd(), env: process.env })), 0;
  for (const signal of ["SIGINT", "SIGHUP"]) process.on(signal, () => console.log(signal));
  process.on("SIGTERM", () => process.exit(7));
  console.log("ready");
  return new Promise(() => setInterval(() => {}, 1000));
}`;

/** Makes the first process, and not its children, take itself for another version of Node. */
export const asNode = (version) =>
  `--import=data:text/javascript,Object.defineProperty(process.versions,"node",{value:"${version}"})`;

export const asWindows = '--import=data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';

/** A checkout with the real launcher, in which pnpm, micromamba, the build and the CLI are small stand-ins. */
export function fakeCheckout() {
  const home = scratch();
  const root = join(home, "my checkout");
  for (const path of ["bin", "scripts", "package.json", "apps/runner/src/file-lock.ts"])
    cpSync(join(checkout, path), join(root, path), { recursive: true });
  write(root, {
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "",
    "tsconfig.base.json": "{}",
    "packages/.keep": "",
    "apps/cli/package.json": JSON.stringify({ type: "module" }),
    "apps/cli/src/index.js": probe,
    "dist/bin/index.js": probe,
    "scripts/build.js": `console.log("ran the build"); await import("../apps/cli/src/index.js");`,
  });
  write(home, {
    [`cache/runwarden/${manifest.packageManager.replace("@", "-")}-${process.platform}-${process.arch}/pnpm`]: `#!/bin/sh\ncat; echo ran pnpm; mkdir -p node_modules; while [ -e "${home}/hold" ]; do sleep 0.02; done`,
    "tools/micromamba": `#!/bin/sh
      mkdir -p "$5/bin"; ln -s "${process.execPath}" "$5/bin/node"; echo downloading
      while [ -e "${home}/hold" ]; do sleep 0.02; done`,
  });
  const env = { HOME: home, XDG_CACHE_HOME: join(home, "cache"), PATH: `${home}/tools:${process.env.PATH}` };
  return { home, root, bin: join(root, "bin/runwarden.js"), env: { ...env, npm_config_update_notifier: "false" } };
}

/** Starts a process group. `ended` resolves once every process that holds its output has gone. */
export function start(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, { detached: true, ...options });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  let closed = false;
  const ended = once(child, "close").then(([code, signal]) => {
    closed = true;
    return { code, signal, ...output };
  });
  onTestFinished(() => void (closed || process.kill(-child.pid, "SIGKILL")));
  const printed = (text) => vi.waitUntil(() => (output.stdout + output.stderr).includes(text), { timeout: 30_000 });
  return { pid: child.pid, ended, printed };
}
