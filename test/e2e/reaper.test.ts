import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it } from "vitest";

/** Its detached child, which is frozen, and its grandchild share its output, so that closes only when all are dead. */
const tests = `
  import { spawn } from "node:child_process";
  import { diesWithTheTests } from ${JSON.stringify(import.meta.resolve("./reaper.ts"))};
  const child = spawn("sh", ["-c", "sleep 300 & echo >&3; wait"], { detached: true, stdio: [0, 1, 2, "pipe"] });
  diesWithTheTests(child, { group: true });
  child.stdio[3].once("data", () => child.kill("SIGSTOP") && console.log("started"));`;

it.each(["SIGINT", "SIGKILL"])("leaves no process behind when the tests end by %s", async (signal) => {
  const child = spawn(process.execPath, ["--input-type=module", "-e", tests]);
  await once(child.stdout, "data");
  child.kill(signal);
  expect(await once(child, "close")).toEqual([null, signal]);
});
