import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";

/** @typedef {{code: number | null, signal: NodeJS.Signals | null}} Ending */

/** @type {NodeJS.Signals[]} */
const forwarded = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];

/** npm passes on a Ctrl-C that its script has had already; a repeat this soon is that echo. */
const echoMs = 500;

/**
 * A shell in our process group with two jobs. A signal to the whole group kills it, which tells us that the child
 * has had that signal too. And its input ends when we die, even by SIGKILL, whereupon it kills the child.
 * @param {number} pid
 * @returns {{survived: () => Promise<boolean>, dismiss: () => void}}
 */
function witness(pid) {
  const script = 'ulimit -c 0; while read -r _; do echo; done; kill -KILL "$0"';
  const shell = spawn("/bin/sh", ["-c", script, String(pid)], { stdio: ["pipe", "pipe", "ignore"] });
  const died = once(shell, "exit").then(() => false);
  shell.stdin.on("error", () => {});
  return {
    survived: () => {
      shell.stdin.write("\n");
      return Promise.race([once(shell.stdout, "data").then(() => true), died]);
    },
    dismiss: () => shell.kill("SIGKILL"),
  };
}

/**
 * Runs a program in this process's place: it keeps the terminal, gets each signal once, and dies with us.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<Ending>}
 */
export async function relaunch(program, args, options) {
  /** @type {Map<NodeJS.Signals, number>} */
  const groupSignalledAt = new Map();
  let forwarding = Promise.resolve();
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    forwarding = forwarding.then(async () => {
      if (!shell || !child.pid) return;
      if (!(await shell.survived())) {
        groupSignalledAt.set(signal, performance.now());
        shell &&= witness(child.pid);
      } else if (performance.now() - (groupSignalledAt.get(signal) ?? -Infinity) > echoMs) child.kill(signal);
    });
  };
  for (const signal of forwarded) process.on(signal, forward);
  const child = spawn(program, args, { stdio: "inherit", ...options });
  let shell = child.pid ? witness(child.pid) : undefined;
  try {
    const [code, signal] = await once(child, "exit");
    return { code, signal };
  } finally {
    shell?.dismiss();
    shell = undefined;
    // The echo may still be on its way, and must not replace the child's ending with a death by signal.
    for (const signal of forwarded) if (!groupSignalledAt.has(signal)) process.off(signal, forward);
  }
}

/**
 * Ends this process the way that a child ended.
 * @param {Ending} ending
 * @returns {never}
 */
export function endLike({ code, signal }) {
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : code);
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
