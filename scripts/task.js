// What the root's npm scripts run, on any Node: set up whatever is missing, then hand over.
//   task.js start [ARGS]               the built CLI, in the user's own folder and environment
//   task.js [--no-build] PROGRAM ARGS  a development tool, or `node FILE.ts` from source, in the checkout's root
import { join, relative, resolve } from "node:path";
import { withoutNpm } from "../bin/launch.js";
import { relaunch } from "../bin/relaunch.js";
import { endLike } from "../bin/signals.js";
import { setUp, supportedNode, toolEnvironment } from "./set-up.js";
import { root } from "./workspace.js";

/** @import {Ending} from "../bin/signals.js" */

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
  const options = { cwd: root, env: await toolEnvironment(node) };
  if (program === "node") return relaunch(node, ["--conditions=@runwarden/source", ...args], options);
  return relaunch(program, args, options);
}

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
  if (program !== "pnpm") await setUp(node, { build });
  if (program) endLike(await (program === "start" ? start(node, args) : tool(node, program, args)));
} catch (error) {
  console.error(`Could not start: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
