// Programs that Runwarden fetches into the per-user cache: Node, and in a checkout pnpm.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { withoutNpm } from "./launch.js";
import { setUpWith } from "./relaunch.js";

export const platform = `${process.platform}-${process.arch}`;
const nodeVersion = "24.21.0";

/** @type {(name: string) => string} */
function cachePath(name) {
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return resolve(process.env.XDG_CACHE_HOME || usual, "runwarden", name);
}

/** @type {(pid: number) => boolean} */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * The path of a cached program, installed first if it is missing. It needs no lock: each process installs into a
 * folder of its own and links it only when it is whole, so an interrupted download is never used.
 * @param {string} name
 * @param {(folder: string) => Promise<string>} install fills a new folder and returns the program in it
 * @returns {Promise<string>}
 */
export async function cachedProgram(name, install) {
  const link = cachePath(name);
  if (existsSync(link)) return link;
  const home = dirname(link);
  /** @type {(folder: string) => void} */
  const remove = (folder) => rmSync(resolve(home, folder), { recursive: true, force: true });
  mkdirSync(home, { recursive: true });
  const abandoned = readdirSync(home).filter((pid) => Number(pid) === process.pid || !isAlive(Number(pid)));
  // One of those processes may have ended because it had just finished.
  if (existsSync(link)) return link;
  abandoned.forEach(remove);
  const own = join(home, String(process.pid));
  symlinkSync(await install(own), join(own, "link"));
  if (existsSync(link)) remove(own);
  else renameSync(join(own, "link"), link);
  return link;
}

/** @type {(name: string, version: string, folder: string) => Promise<string>} gives the package's own folder */
export async function installFromNpm(name, version, folder) {
  const flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts", "--global=false", "--loglevel=error"];
  const env = withoutNpm(process.env);
  await setUpWith("npm", ["install", "--prefix", folder, ...flags, `${name}@${version}`], { env });
  return join(folder, "node_modules", name);
}

/** @type {(version: string) => string} */
const nodeName = (version) => `node-${Number.parseInt(version, 10)}-${platform}/node`;

/** @returns {string | undefined} the Node 24 that an earlier fetch left */
export function cachedNode() {
  const node = cachePath(nodeName(nodeVersion));
  return existsSync(node) ? node : undefined;
}

/**
 * A Node of this major version: from the cache, else conda-forge where micromamba is on PATH, else npm.
 * @param {string} [version] exact, because the builds on npm are a third party's
 * @returns {Promise<string>}
 */
export function fetchNode(version = nodeVersion) {
  return cachedProgram(nodeName(version), async (folder) => {
    let prefix = join(folder, "conda");
    const spec = ["--override-channels", "-c", "conda-forge", `nodejs=${Number.parseInt(version, 10)}`];
    await setUpWith("micromamba", ["create", "-q", "-y", "-p", prefix, ...spec]).catch(async (error) => {
      if (error.code !== "ENOENT") console.error("micromamba could not install Node; trying npm.");
      const name = platform === "darwin-arm64" ? `node-bin-${platform}` : `node-${platform}`;
      prefix = await installFromNpm(name, version, folder);
    });
    const node = join(prefix, "bin", "node");
    // A build for another C library installs well and then cannot start.
    await setUpWith(node, ["-e", "0"]);
    return node;
  });
}
