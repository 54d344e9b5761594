// A child shares our process group, so it has had any signal that was sent to the group, and none sent to us alone.
// The launcher and `runwarden run` both use this file, and the launcher has no build to import from.
import { spawn } from "node:child_process";
import { constants } from "node:os";

/** @typedef {{code: number | null, signal: NodeJS.Signals | null}} Ending */

/** npm passes on a Ctrl-C that its script has had already; a repeat this soon is that echo. */
const echoMs = 500;

/**
 * A shell in our process group. A signal to the whole group kills it, which tells us that the child has had that
 * signal too. Its input ends when we die, even by SIGKILL, whereupon it kills `dependant`.
 * @param {number | undefined} dependant
 * @returns {{survived: () => Promise<boolean>, dismiss: () => void}}
 */
function witness(dependant) {
  const script = `ulimit -c 0; while read -r _; do echo; done${dependant ? `; kill -KILL ${dependant}` : ""}`;
  const shell = spawn("/bin/sh", ["-c", script], { stdio: ["pipe", "pipe", "ignore"] });
  /** @type {Promise<boolean>} */
  const gone = new Promise((resolve) => shell.on("exit", () => resolve(false)).on("error", () => resolve(true)));
  shell.stdin.on("error", () => {});
  return {
    survived: () => {
      shell.stdin.write("\n");
      return Promise.race([gone, new Promise((resolve) => shell.stdout.once("data", () => resolve(true)))]);
    },
    dismiss: () => shell.kill("SIGKILL"),
  };
}

/**
 * @typedef {object} Relay
 * @property {(dependant?: number) => void} start the process with this id, if one is given, dies with us
 * @property {() => void} stop signals are still caught afterwards
 * @property {() => void} release stops catching, but for a signal whose echo may still be on its way
 */

/**
 * Catches `signals` from now on. Between `start` and `stop`, calls `send` for each that the child has not had already.
 * @param {ReadonlyArray<NodeJS.Signals>} signals
 * @param {(signal: NodeJS.Signals) => void} send
 * @returns {Relay}
 */
export function relaySignals(signals, send) {
  /** @type {Map<NodeJS.Signals, number>} */
  const sentToGroupAt = new Map();
  /** @type {ReturnType<typeof witness> | undefined} */
  let shell;
  /** @type {number | undefined} */
  let dependant;
  let queue = Promise.resolve();
  /** @type {(signal: NodeJS.Signals) => void} */
  const relay = (signal) => {
    queue = queue.then(async () => {
      if (!shell) return;
      if (!(await shell.survived())) {
        sentToGroupAt.set(signal, performance.now());
        shell &&= witness(dependant);
      } else if (performance.now() - (sentToGroupAt.get(signal) ?? -Infinity) > echoMs) send(signal);
    });
  };
  for (const signal of signals) process.on(signal, relay);
  return {
    start: (pid) => {
      dependant = pid;
      shell = witness(pid);
    },
    stop: () => {
      shell?.dismiss();
      shell = undefined;
    },
    release: () => {
      for (const signal of signals) if (!sentToGroupAt.has(signal)) process.off(signal, relay);
    },
  };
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
