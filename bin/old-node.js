import { cachedNode, fetchNode } from "./cache.js";
import { tooOld } from "./launch.js";
import { relaunch } from "./relaunch.js";
import { endLike } from "./signals.js";

/**
 * `fetch-node`, or any other command on a Node that cannot run it. Only `fetch-node` downloads.
 * @param {{args: string[], command: string, bin: string}} launch
 * @returns {Promise<void>}
 */
export async function fetchOrRelaunch({ args, command, bin }) {
  try {
    if (args[0] === "fetch-node") return await fetchCommand(args.slice(1), command);
    const node = cachedNode();
    if (!node) throw new Error(`${tooOld}. Upgrade Node, or run \`${command} fetch-node\` to cache a private Node 24.`);
    endLike(await relaunch(node, [bin, ...args], { env: { ...process.env, RUNWARDEN_LAUNCHED_AS: command } }));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

/**
 * @param {string[]} args
 * @param {string} command
 * @returns {Promise<void>}
 */
async function fetchCommand(args, command) {
  if (args.length === 0) return console.log(await fetchNode());
  const usage = `Usage: ${command} fetch-node\nDownloads Node 24 into your cache folder and prints its path.`;
  if (args[0] !== "--help" && args[0] !== "-h") throw new Error(`fetch-node takes no arguments.\n${usage}`);
  console.log(usage);
}
