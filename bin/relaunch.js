import { spawn } from "node:child_process";
import { once } from "node:events";
import { endLike, relaySignals } from "./signals.js";

/** @import {Ending} from "./signals.js" */

/** @type {NodeJS.Signals[]} */
const forwarded = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];

/**
 * Runs a program in this process's place: it keeps the terminal, gets each signal once, and dies with us.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<Ending>}
 */
export async function relaunch(program, args, options) {
  const relay = relaySignals(forwarded, (signal) => child.kill(signal));
  const child = spawn(program, args, { stdio: "inherit", ...options });
  if (child.pid) relay.start(child.pid);
  try {
    const [code, signal] = await once(child, "exit");
    return { code, signal };
  } finally {
    relay.stop();
    relay.release();
  }
}

/**
 * Runs one step of setting up. It reads no input and writes to stderr, since both others belong to the command.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export async function setUpWith(program, args, options) {
  const ending = await relaunch(program, args, { stdio: ["ignore", 2, 2], ...options });
  if (ending.signal) endLike(ending);
  if (ending.code !== 0) throw new Error(`\`${program} ${args.join(" ")}\` exited with code ${ending.code}.`);
}
