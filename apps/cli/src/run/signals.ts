/** The command shares our process group, so it has had any signal sent to the group, and none sent to us alone. */
import { spawn } from "node:child_process";

const passedOn = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;

/** npm repeats to us a Ctrl-C that the group has had. A signal this soon after the group's is that repeat. */
const echoMs = 500;

interface Canary {
  /** False if a signal to the group has killed it. */
  readonly answers: () => Promise<boolean>;
  readonly release: () => void;
}

const canary = (): Canary => {
  const shell = spawn("/bin/sh", ["-c", "ulimit -c 0; while read -r _; do echo; done"], {
    stdio: ["pipe", "pipe", "ignore"],
  });
  const verdict = new Promise<boolean>((resolve) => {
    shell.on("exit", () => resolve(false)).on("error", () => resolve(true));
  });
  shell.stdin.on("error", () => {});
  return {
    answers: () => {
      shell.stdin.write("\n");
      return Promise.race([verdict, new Promise<boolean>((resolve) => shell.stdout.once("data", () => resolve(true)))]);
    },
    release: () => shell.kill("SIGKILL"),
  };
};

/**
 * Calls `send` for each signal that the command has not had already, until the returned function is called.
 * Signals are still caught after that, so that none can cut the report of the ending short.
 */
export const relaySignals = (send: (signal: NodeJS.Signals) => void): (() => void) => {
  const sentToGroupAt = new Map<NodeJS.Signals, number>();
  let current: Canary | undefined;
  let queue = Promise.resolve();
  const relay = async (signal: NodeJS.Signals): Promise<void> => {
    if (await current?.answers()) {
      if (performance.now() - (sentToGroupAt.get(signal) ?? -Infinity) > echoMs) send(signal);
      return;
    }
    sentToGroupAt.set(signal, performance.now());
    current &&= canary();
  };
  for (const signal of passedOn) {
    process.on(signal, () => {
      queue = queue.then(() => relay(signal));
    });
  }
  current = canary();
  return () => {
    current?.release();
    current = undefined;
  };
};
