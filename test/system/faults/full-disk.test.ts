import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { makeClient } from "@runwarden/client";
import { expect, it, onTestFinished } from "vitest";
import { bin, machine } from "../../e2e/fixture.ts";
import { diesWithTheTests } from "../../e2e/reaper.ts";
import { eventually } from "./cluster.ts";

const diskBytes = 8 * 1024 * 1024;

/** A small disk that only the processes started through `start` can see. It outlives them, until the test ends. */
const smallDisk = async (box) => {
  const path = join(box.dir, "disk");
  mkdirSync(path);
  const launch = async (program, args, env = {}) => {
    const child = spawn(program, args, { env: { ...box.env, PATH: process.env.PATH, ...env } });
    diesWithTheTests(child);
    const gone = once(child, "exit");
    const kill = () => child.kill("SIGKILL") && gone;
    onTestFinished(async () => void (await kill()));
    let stderr = "";
    child.stderr.on("data", (text) => (stderr += text));
    for await (const line of createInterface({ input: child.stdout })) return { pid: child.pid, line, kill };
    throw new Error(`${program} ended: ${stderr}`);
  };
  const mount = `mount -t tmpfs -o size=${diskBytes},mode=700 tmpfs "$0" && echo mounted && exec cat`;
  const { pid } = await launch("unshare", ["--map-root-user", "--mount", "sh", "-c", mount, path]);
  const inside = `/proc/${pid}/root${path}`;
  const enter = ["--target", String(pid), "--user", "--mount", "--preserve-credentials", process.execPath, bin];
  return {
    inside,
    start: (args, env = {}) => launch("nsenter", [...enter, ...args], { RUNWARDEN_HOME: path, ...env }),
    fill: () => expect(() => writeFileSync(join(inside, "filler"), Buffer.alloc(diskBytes))).toThrow(/ENOSPC/),
    free: () => rmSync(join(inside, "filler")),
  };
};

it("refuses what a full disk cannot store, still answers status, and recovers without a restart", async () => {
  const disk = await smallDisk(machine());
  const token = "the-owners-token-in-a-test";
  writeFileSync(join(disk.inside, "owner.token"), token, { mode: 0o600 });
  const up = async () => {
    const { line, kill } = await disk.start(["up", "--port", "0", "--no-runner", "--json"]);
    return { kill, ...makeClient({ url: JSON.parse(line).url, token }) };
  };
  const hub = await up();
  await hub.putAgent({ agent: "reader", engine: "none" });
  const send = (n) => hub.send({ to: "reader", text: `${n} ${"x".repeat(20_000)}`, key: String(n) });
  const acknowledged = [await send(0)];

  disk.fill();
  const answers = await Promise.allSettled(Array.from({ length: 300 }, (_, n) => send(n + 1)));
  const refusals = answers.flatMap(({ reason }) => reason ?? []);
  acknowledged.push(...answers.flatMap(({ value }) => value ?? []));
  expect(refusals.length).toBeGreaterThan(0);
  for (const refusal of refusals) expect(`${refusal.code}: ${refusal.message}`).toMatch(/^unavailable: .*full/);
  expect((await hub.status({})).agents).toHaveLength(1);

  disk.free();
  acknowledged.push(await send(301));
  await hub.kill();
  const stored = await (await up()).listMessages({ to: "reader" });
  expect(stored.map(({ id }) => id).sort()).toEqual(acknowledged.map(({ id }) => id).sort());
});

it("starts nothing that a runner's full disk cannot record, says why, and delivers a held message later", async () => {
  const box = machine();
  const { url } = await box.up("--no-runner");
  const hub = box.client();
  const disk = await smallDisk(box);
  const agents = [{ name: "worker", engine: "command", dir: box.dir, command: ["sh", "-c", "cat >> taken"] }];
  writeFileSync(join(disk.inside, "agents.json"), JSON.stringify({ agents }));
  await hub.putAgent({ agent: "worker", engine: "command", runner: "box" });
  const { token } = await hub.createToken({ kind: "runner", name: "box" });
  await disk.start(["runner", "--hub", url, "--name", "box"], { RUNWARDEN_TOKEN: token });

  disk.fill();
  const { run } = await hub.delegate({ agent: "worker", text: "the objective" });
  const { id } = await hub.send({ to: "worker", text: "the message" });
  await eventually(async () => {
    expect((await hub.getRun({ run })).card).toMatchObject({
      status: "failed",
      outcome: expect.stringMatching("ENOSPC"),
    });
    expect(await hub.getMessage({ message: id })).toMatchObject({
      state: "queued",
      sentence: expect.stringMatching("ENOSPC"),
    });
  });

  disk.free();
  await eventually(() => expect(readFileSync(join(box.dir, "taken"), "utf8")).toBe("the message\n"));
  await eventually(async () => expect((await hub.getMessage({ message: id })).state).toBe("consumed"));
});
