// What the root's npm scripts run, on any Node: set up whatever is missing, then hand over.
//   task.js start [ARGS]               the built CLI, in the user's own folder and environment
//   task.js [--no-build] PROGRAM ARGS  a development tool, or `node FILE.ts` from source, in the checkout's root
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { cachedNode, cachedProgram, fetchNode, installFromNpm, platform } from "../bin/cache.js";
import { nodeIsSupported, refuseWindows, tooOld, withoutNpm } from "../bin/launch.js";
import { relaunch, setUpWith } from "../bin/relaunch.js";
import { endLike } from "../bin/signals.js";
import { buildStamp, installStamp } from "./stamps.js";
import { readManifest, root } from "./workspace.js";

/** @import {Ending} from "../bin/signals.js" */

/** @returns {Promise<string>} this Node if it will do, else Node 24 from the per-user cache */
async function supportedNode() {
  if (nodeIsSupported()) return process.execPath;
  if (!cachedNode()) console.error(`${tooOld}; fetching Node 24 into your cache folder, once.`);
  else if (process.env.npm_config_loglevel !== "silent") console.error(`${tooOld}; using the cached Node 24.`);
  return fetchNode();
}

/** @type {(node: string) => Promise<{cwd: string, env: NodeJS.ProcessEnv}>} with the tools first on PATH */
async function toolOptions(node) {
  const version = readManifest(root).packageManager?.split("@")[1] ?? "";
  const pnpm = await cachedProgram(`pnpm-${version}-${platform}/pnpm`, async (folder) =>
    join(await installFromNpm(`@pnpm/exe.${platform}`, version, folder), "pnpm"),
  );
  const env = withoutNpm(process.env);
  const PATH = [dirname(pnpm), join(root, "node_modules/.bin"), dirname(node), env.PATH].join(delimiter);
  return { cwd: root, env: { ...env, PATH, TURBO_TELEMETRY_DISABLED: "1" } };
}

/** @type {(node: string, build: boolean) => Promise<void>} */
async function setUp(node, build) {
  if (installStamp().current && (!build || buildStamp().current)) return;
  const args = ["--disable-warning=ExperimentalWarning", "scripts/set-up.js", ...(build ? ["--build"] : [])];
  await setUpWith(node, args, await toolOptions(node));
}

/** @type {(node: string, args: string[]) => Promise<Ending>} */
function start(node, args) {
  const cwd = process.env.INIT_CWD ?? process.cwd();
  const folder = resolve(root).replace(/^.*[^\w./-].*$/s, (path) => `'${path.replaceAll("'", "'\\''")}'`);
  const command = relative(root, cwd) === "" ? "npm start --" : `npm --prefix ${folder} start --`;
  const env = { ...withoutNpm(process.env), PWD: cwd, RUNWARDEN_LAUNCHED_AS: command };
  return relaunch(node, [join(root, "bin/runwarden.js"), ...(args.length > 0 ? args : ["up"])], { cwd, env });
}

/** @type {(node: string, program: string, args: string[]) => Promise<Ending>} */
async function tool(node, program, args) {
  if (program === "node") return relaunch(node, ["--conditions=@runwarden/source", ...args], await toolOptions(node));
  return relaunch(program, args, await toolOptions(node));
}

refuseWindows();

// npm cannot pass on a SIGKILL, so notice that it has gone.
const parent = process.ppid;
if (process.env.npm_lifecycle_event) {
  setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGKILL"), 250).unref();
}

const build = process.argv[2] !== "--no-build";
const [program, ...args] = process.argv.slice(build ? 2 : 3);
try {
  const node = await supportedNode();
  // pnpm is what repairs a lockfile that set-up would refuse.
  if (program !== "pnpm") await setUp(node, build);
  if (program) endLike(await (program === "start" ? start(node, args) : tool(node, program, args)));
} catch (error) {
  console.error(`Could not start: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
