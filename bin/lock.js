import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

/**
 * @param {unknown} error
 * @param {string} code
 * @returns {boolean}
 */
export const hasCode = (error, code) => error instanceof Error && "code" in error && error.code === code;

/**
 * @param {number} pid
 * @returns {boolean}
 */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}

/**
 * Takes the lock, or returns the id of the live process that holds it. A link is made with its target in one step.
 * @param {string} path
 * @returns {number | undefined}
 */
function take(path) {
  try {
    symlinkSync(String(process.pid), path);
    return undefined;
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
  try {
    const holder = Number(readlinkSync(path));
    if (holder !== process.pid && isAlive(holder)) return holder;
    if (Number(readlinkSync(path)) === holder) rmSync(path);
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
  }
  return take(path);
}

/**
 * Runs `work` in one process at a time. A lock whose holder has died is taken over.
 * @param {string} path
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function withLock(path, work) {
  const holder = take(path);
  if (holder) {
    console.error(`Waiting for process ${holder}, which holds ${path}.`);
    while (take(path)) await setTimeout(100);
  }
  try {
    await work();
  } finally {
    rmSync(path, { force: true });
  }
}
