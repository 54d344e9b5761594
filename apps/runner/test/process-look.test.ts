import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished, vi } from "vitest";
import { makeFamily, makeProcessLook, newMark } from "../src/process/family.ts";

const onLinux = (state) => (process.platform === "linux" ? state : "unknown");

async function lookAt(script, founderOf = (pids) => pids[0]) {
  const child = spawn("sh", ["-c", script], { stdio: ["pipe", "ignore", "ignore"] });
  const family = makeFamily({ child: child.pid, mark: newMark() });
  onTestFinished(() => family.stop(0));
  await once(child, "spawn");
  const pids = async () => (await family.members()).map(({ pid }) => pid);
  const look = makeProcessLook(await founderOf([child.pid], family));
  return async () => look(await pids());
}

/** Three looks in a row, so that a start-up cannot pass for the state. */
async function settlesOn(look, state) {
  const seen = [];
  await vi.waitFor(
    async () => {
      seen.push(await look());
      expect(seen.slice(-3)).toEqual(Array(3).fill(onLinux(state)));
    },
    { interval: 250, timeout: 20_000 },
  );
}

it.each([
  ["while :; do :; done", "computing"],
  ["while :; do /bin/echo step; sleep 0.1; done", "io"],
  ["sleep 60", "asleep"],
  ["sleep 60 | cat", "asleep"],
  ["read answer", "waiting-for-input"],
  ["cat; true", "waiting-for-input"],
])("finds `%s` %s", { timeout: 30_000 }, async (script, state) => {
  await settlesOn(await lookAt(script), state);
});

it("does not say that the last stage of a pipeline waits for input, while an earlier one may write", async () => {
  const lastStage = (_, family) =>
    vi.waitUntil(async () => (await family.members()).find(({ program }) => program === "cat")?.pid);
  await settlesOn(await lookAt("sleep 60 | cat", lastStage), "asleep");
});

it("knows nothing of a process that is gone", async () => {
  const child = spawn("true");
  await once(child, "exit");
  expect(makeProcessLook(child.pid)([child.pid])).toBe("unknown");
});
