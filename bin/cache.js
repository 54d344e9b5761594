import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { withoutNpm } from "./launch.js";
import { withLock } from "./lock.js";
import { setUpWith } from "./relaunch.js";

/**
 * @param {string} name
 * @returns {string}
 */
export function cachePath(name) {
  const base =
    process.env.XDG_CACHE_HOME || join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return resolve(base, "runwarden", name);
}

/**
 * The path of a program in the per-user cache, installed first if it is missing.
 * The link appears only once `install` has finished, so an interrupted download is never used.
 * @param {string} name
 * @param {(folder: string) => Promise<string>} install fills a new folder and returns the program in it
 * @returns {Promise<string>}
 */
export async function cachedProgram(name, install) {
  const link = cachePath(name);
  if (existsSync(link)) return link;
  const home = dirname(link);
  mkdirSync(home, { recursive: true });
  await withLock(`${home}.lock`, async () => {
    if (existsSync(link)) return;
    for (const leftover of readdirSync(home)) rmSync(join(home, leftover), { recursive: true, force: true });
    // A folder of its own, because the downloader of an interrupted fetch may still be writing to another.
    symlinkSync(await install(join(home, `${basename(link)}-${process.pid}`)), link);
  });
  return link;
}

/**
 * Installs one package from the user's npm registry and returns the folder that it is in.
 * @param {string} name
 * @param {string} version
 * @param {string} folder
 * @returns {Promise<string>}
 */
export async function installFromNpm(name, version, folder) {
  const flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts", "--global=false", "--loglevel=error"];
  await setUpWith("npm", ["install", "--prefix", folder, ...flags, `${name}@${version}`], {
    env: withoutNpm(process.env),
  });
  return join(folder, "node_modules", name);
}
