/** Kills what the tests started if their process dies before its clean-up, as it does on Ctrl-C. */
import { spawn } from "node:child_process";

const targets = new Set();
let reaper: ReturnType<typeof spawn> | undefined;

/** Each line replaces the list. The input ends when this process does, however that comes about. */
const script = "while read -r line; do last=$line; done; kill -s KILL -- $last";

const tell = () => {
  if (reaper === undefined) {
    reaper = spawn("/bin/sh", ["-c", script], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
    reaper.unref();
  }
  reaper.stdin.write(`${[...targets].join(" ")}\n`);
};

/** With `group`, the whole group of a detached child. An id is forgotten on closing, so a reused one is safe. */
export const diesWithTheTests = (child, { group = false } = {}) => {
  if (child.pid === undefined) return;
  const target = group ? -child.pid : child.pid;
  targets.add(target);
  tell();
  child.once("close", () => targets.delete(target) && tell());
};
