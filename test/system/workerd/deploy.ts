// Runs worker.js in real workerd, bundled against the installed tarball, with its objects on disk.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished } from "vitest";
import { runtimes, umbrellaFromTarball } from "../installed.ts";

const token = "the-owners-token-in-a-test-0123456789";

const config = `
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
  services = [
    (name = "disk", disk = (path = "objects", writable = true)),
    (name = "internet", network = (allow = [])),
    (name = "main", worker = (
      modules = [(name = "bundle.js", esModule = embed "bundle.js")],
      compatibilityDate = "2026-06-01",
      compatibilityFlags = ["nodejs_compat"],
      durableObjectNamespaces = [
        (className = "Hub", uniqueKey = "hub", enableSql = true),
        (className = "Contract", uniqueKey = "contract", enableSql = true),
      ],
      durableObjectStorage = (localDisk = "disk"),
      bindings = [
        (name = "HUB", durableObjectNamespace = "Hub"),
        (name = "CONTRACT", durableObjectNamespace = "Contract"),
        (name = "TOKEN", text = "${token}"),
      ],
    )),
  ],
);`;

async function start(cwd: string) {
  const args = ["serve", "config.capnp", "--control-fd=3", "--verbose"];
  const server = spawn((await runtimes()).workerd, args, { cwd, env: {}, stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const closed = once(server, "close");
  const kill = async () => {
    server.kill("SIGKILL");
    await closed;
  };
  onTestFinished(kill);
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (printed += text));
  const [listening] = await Promise.race([once(server.stdio[3], "data"), closed.then(() => [])]);
  if (!listening) throw new Error(`workerd did not start:\n${printed}`);
  const url = `http://127.0.0.1:${JSON.parse(listening).port}`;
  const ask = async (path: string, body?: object) => {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(url + path, { ...post, headers: { authorization: `Bearer ${token}` } });
    const text = await response.text();
    if (response.status >= 500) throw new Error(`${text}\n${printed}`);
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, text, json: isJson ? JSON.parse(text) : undefined };
  };
  return {
    kill,
    printed: () => printed,
    prints: (text: string) => expect.poll(() => printed, { timeout: 60_000 }).toContain(text),
    hasNoTimer: () => expect.poll(async () => (await ask("/timers")).json, { timeout: 4_000 }).toBe(0),
    ask,
  };
}

/** Each `start` finds what the one before it stored. */
export async function deployWorker() {
  const cwd = mkdtempSync(join((await umbrellaFromTarball()).dir, "worker-"));
  mkdirSync(join(cwd, "objects"));
  copyFileSync(join(import.meta.dirname, "worker.js"), join(cwd, "worker.js"));
  writeFileSync(join(cwd, "config.capnp"), config);
  await build({
    absWorkingDir: cwd,
    entryPoints: ["worker.js"],
    outfile: "bundle.js",
    bundle: true,
    format: "esm",
    platform: "node",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    logLevel: "error",
  });
  return { start: () => start(cwd) };
}
