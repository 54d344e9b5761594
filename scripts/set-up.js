import { delimiter, dirname, join } from "node:path";
import { cachedProgram, installFromNpm } from "../bin/cache.js";
import { nodeIsSupported, tooOld, withoutNpm } from "../bin/launch.js";
import { withLock } from "../bin/lock.js";
import { cachedNode, fetchNode } from "../bin/node-cache.js";
import { setUpWith } from "../bin/relaunch.js";
import { buildStamp, installStamp } from "./stamps.js";
import { readManifest, root } from "./workspace.js";

/** @returns {Promise<string>} this Node if it will do, else Node 24 from the per-user cache */
export async function supportedNode() {
  if (nodeIsSupported()) return process.execPath;
  const cached = cachedNode();
  if (!cached) console.error(`${tooOld}; fetching Node 24 into your cache folder, once.`);
  else if (process.env.npm_config_loglevel !== "silent") console.error(`${tooOld}; using the cached Node 24.`);
  return fetchNode();
}

/** @returns {Promise<string>} the pnpm that the root manifest pins, as the native program that its makers publish */
function pinnedPnpm() {
  const version = readManifest(root).packageManager?.split("@")[1] ?? "";
  const target = `${process.platform}-${process.arch}`;
  return cachedProgram(`pnpm-${version}-${target}/pnpm`, async (folder) =>
    join(await installFromNpm(`@pnpm/exe.${target}`, version, folder), "pnpm"),
  );
}

/**
 * The user's environment, with the given Node, pnpm and the development tools first on PATH.
 * @param {string} node
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function toolEnvironment(node) {
  const env = withoutNpm(process.env);
  const tools = [dirname(await pinnedPnpm()), join(root, "node_modules/.bin"), dirname(node)];
  return { ...env, PATH: [...tools, env.PATH].join(delimiter) };
}

/**
 * Installs, and builds if asked, but only what is out of date: with nothing changed it writes nothing.
 * @param {string} node
 * @param {{build: boolean}} options
 * @returns {Promise<void>}
 */
export async function setUp(node, { build }) {
  if (installStamp().current && (!build || buildStamp().current)) return;
  const options = { cwd: root, env: await toolEnvironment(node) };
  await withLock(join(root, ".set-up.lock"), async () => {
    const installed = installStamp();
    if (!installed.current) {
      console.error("Installing dependencies.");
      // Without CI, pnpm stops to ask before it replaces a node_modules that npm made.
      const env = { ...options.env, CI: "true" };
      await installed.renew(() =>
        setUpWith("pnpm", ["install", "--frozen-lockfile", "--loglevel=error"], { ...options, env }),
      );
    }
    const built = buildStamp();
    if (build && !built.current) {
      console.error("Building.");
      await built.renew(() => setUpWith(node, [join(root, "scripts/build.js")], options));
    }
  });
}
