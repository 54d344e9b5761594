// Installs, and with --build builds, whatever is out of date. task.js starts this on a Node that has the lock's SQLite.
import { rmSync, writeFileSync } from "node:fs";
import { takeFileLock } from "../apps/runner/src/file-lock.ts";
import { relaunch } from "../bin/relaunch.js";
import { endLike } from "../bin/signals.js";
import { buildStamp, installStamp } from "./stamps.js";

/** @type {(stamp: import("./stamps.js").Stamp, title: string, program: string, args: string[]) => Promise<void>} */
async function renew({ current, path, digest }, title, program, args) {
  if (current) return;
  console.error(title);
  rmSync(path, { force: true });
  // Without CI, pnpm stops to ask before it replaces a node_modules that npm made.
  const ending = await relaunch(program, args, { env: { ...process.env, CI: "true" } });
  if (ending.code !== 0) endLike(ending);
  writeFileSync(path, digest);
}

let release = takeFileLock(".set-up.lock");
if (!release) console.error("Waiting for another command that is setting up this checkout.");
while (!release) release = takeFileLock(".set-up.lock", 60_000);

await renew(installStamp(), "Installing dependencies.", "pnpm", ["install", "--frozen-lockfile", "--loglevel=error"]);
if (process.argv.includes("--build")) await renew(buildStamp(), "Building.", process.execPath, ["scripts/build.js"]);
release();
