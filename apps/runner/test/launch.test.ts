import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { makeLauncher } from "../src/launch.ts";
import { fromPs } from "../src/process/table.ts";
import { repositoryOf } from "../src/readiness.ts";
import { alive, scratchFolder, shell } from "./scratch.ts";

const setUp = (variables = {}) => {
  const home = scratchFolder();
  const env = { PATH: process.env.PATH, HOME: home, ...variables };
  const launcher = makeLauncher({ home, env });
  const config = { name: "dev", engine: "command", dir: home };
  const spawn = async (argv, more = {}, extraEnv = {}) => {
    const child = await launcher.spawn({ ...config, ...more }, argv, extraEnv);
    onTestFinished(() => child.stop(0));
    return child;
  };
  return { home, env, launcher, config, spawn };
};

const firstNumber = async (child) => Number(`${(await once(child.stdout, "data"))[0]}`);

it("keeps the owner's credentials from an engine, and passes the agent's own", async () => {
  const secrets = { RUNWARDEN_TOKEN: "owner", RUNWARDEN_HOME: "owner", GITHUB_TOKEN: "owner", GH_TOKEN: "owner" };
  const { spawn } = setUp({ ...secrets, KEPT: "1" });
  const child = await spawn(["env"], { env: { GH_TOKEN: "mine", RUNWARDEN_TOKEN: "owner" } }, { EXTRA: "2" });
  const variables = await text(child.stdout);
  expect(variables).not.toContain("=owner");
  expect(variables.split("\n")).toEqual(expect.arrayContaining(["KEPT=1", "GH_TOKEN=mine", "EXTRA=2"]));
});

it("keeps the output of a program that exits at once, for a reader that comes late", async () => {
  const child = await setUp().spawn(shell("echo out; echo err >&2; exit 3"));
  expect([await child.exited, child.stderrTail()]).toEqual([{ code: 3, signal: null }, "err\n"]);
  expect(await text(child.stdout)).toBe("out\n");
});

it("says why nothing was started", async () => {
  const { spawn, home } = setUp();
  await expect(spawn(["no-such-program"])).rejects.toThrow("could not start no-such-program: no such program");
  await expect(spawn(["env"], { dir: `${home}/gone` })).rejects.toThrow(`the work folder ${home}/gone does not exist`);
  await expect(spawn([])).rejects.toThrow("dev has no command");
});

it("kills an orphaned grandchild that ignores SIGTERM", async () => {
  const child = await setUp().spawn(shell(`sh -c 'trap "" TERM; echo $$; exec sleep 60' &`));
  const grandchild = await firstNumber(child);
  await child.exited;
  expect(await alive(grandchild)).toEqual([grandchild]);
  await child.stop(50);
  expect(await alive(grandchild)).toEqual([]);
});

it("stops a descendant that left the group", async () => {
  const script = `console.log(require("node:child_process").spawn("sleep", ["60"], { detached: true }).pid + "")`;
  const child = await setUp().spawn([process.execPath, "-e", script]);
  const descendant = await firstNumber(child);
  await child.stop(10_000);
  expect([await alive(child.pid, descendant), (await child.exited).signal]).toEqual([[], "SIGTERM"]);
});

it("lets a program clean up within the grace", async () => {
  const child = await setUp().spawn(shell(`trap "exit 7" TERM; echo 1; read line`));
  await firstNumber(child);
  await child.stop(30_000);
  expect((await child.exited).code).toBe(7);
});

it("shows a later runner the process that an earlier one left, until it is stopped", async () => {
  const { spawn, launcher, home, env, config } = setUp();
  const child = await spawn(["sleep", "60"]);
  const later = makeLauncher({ home, env });
  expect([await launcher.leftover(config), await later.leftover({ ...config, name: "ops" })]).toEqual([
    undefined,
    undefined,
  ]);
  const leftover = await later.leftover(config);
  expect(leftover.why).toContain(`pid ${child.pid}`);
  await leftover.stop(1_000);
  expect([await alive(child.pid), await later.leftover(config)]).toEqual([[], undefined]);
});

it("reads the same family from ps, as it must where there is no /proc", async () => {
  const { pid } = await setUp().spawn(["sleep", "60"]);
  expect((await fromPs()).find((row) => row.pid === pid)).toMatchObject({
    parent: process.pid,
    group: pid,
    program: "sleep",
  });
});

it("finds the program, the folder and the repository", async () => {
  const { launcher, config, home, env } = setUp();
  execFileSync("sh", ["-c", "git init -q && git remote add origin git@example.com:acme/shop.git"], { cwd: home, env });
  expect(await launcher.readiness(config, "sh")).toEqual({ engineState: "ready", repository: "acme/shop" });
  expect(await launcher.readiness({ ...config, dir: `${home}/gone` }, "./run")).toEqual({
    engineState: "missing",
    programMissing: "./run",
    folderMissing: `${home}/gone`,
  });
});

it.each([
  ["https://user:secret@example.com/acme/shop.js.git/\n", "acme/shop.js"],
  ["ssh://git@example.com:22/acme/shop", "acme/shop"],
  ["/srv/acme/shop.git", undefined],
  ["../acme/shop", undefined],
])("reads the repository of %j", (remote, repository) => expect(repositoryOf(remote)).toBe(repository));
