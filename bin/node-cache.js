import { existsSync } from "node:fs";
import { join } from "node:path";
import { cachedProgram, cachePath, installFromNpm } from "./cache.js";
import { hasCode } from "./lock.js";
import { setUpWith } from "./relaunch.js";

const defaultVersion = "24.21.0";

/** @type {(version: string) => string} */
const cacheName = (version) => `node-${Number.parseInt(version, 10)}-${process.platform}-${process.arch}/node`;

/** @returns {string | undefined} the Node 24 that an earlier fetch left */
export function cachedNode() {
  const node = cachePath(cacheName(defaultVersion));
  return existsSync(node) ? node : undefined;
}

/**
 * A Node of this major version: from the cache, else conda-forge where micromamba is on PATH, else npm.
 * @param {string} [version] exact, because the builds on npm are a third party's
 * @returns {Promise<string>}
 */
export function fetchNode(version = defaultVersion) {
  return cachedProgram(cacheName(version), async (folder) => {
    const prefix = (await fromConda(version, `${folder}-conda`)) ?? (await fromNpm(version, folder));
    const node = join(prefix, "bin", "node");
    // A build for another C library installs well and then cannot start.
    await setUpWith(node, ["-e", "0"]);
    return node;
  });
}

/** @type {(version: string, folder: string) => Promise<string | undefined>} */
async function fromConda(version, folder) {
  const channel = ["--override-channels", "-c", "conda-forge"];
  try {
    await setUpWith("micromamba", ["create", "-q", "-y", "-p", folder, ...channel, `nodejs=${version.split(".")[0]}`]);
    return folder;
  } catch (error) {
    if (!hasCode(error, "ENOENT")) console.error("micromamba could not install Node; trying npm.");
    return undefined;
  }
}

/** @type {(version: string, folder: string) => Promise<string>} */
function fromNpm(version, folder) {
  const target = `${process.platform}-${process.arch}`;
  return installFromNpm(target === "darwin-arm64" ? `node-bin-${target}` : `node-${target}`, version, folder);
}
