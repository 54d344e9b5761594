import { execFileSync, spawn as spawnPlainly } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { makeLauncher } from "../src/launch.ts";
import { makeFamily, marked, newMark } from "../src/process/family.ts";
import { fromPs } from "../src/process/table.ts";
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
  execFileSync("sh", ["-c", "git init -q && git remote add origin git@github.com:acme/shop.git"], { cwd: home, env });
  expect(await launcher.readiness(config, "sh")).toEqual({ engineState: "ready", repository: "acme/shop" });
  expect(await launcher.readiness({ ...config, dir: `${home}/gone` }, "./run")).toEqual({
    engineState: "missing",
    programMissing: "./run",
    folderMissing: `${home}/gone`,
  });
});

/** Prints the pid of a daemon: it has its own session, and its parent is gone before anyone looks. */
const daemon = `(setsid sh -c 'echo $$; exec sleep 60 >/dev/null 2>&1' &)`;

it("ends a daemon whose parent is gone, and not that of another launch", async () => {
  const { spawn } = setUp();
  const [ours, theirs] = [await spawn(shell(`${daemon}; sleep 60`)), await spawn(shell(`${daemon}; sleep 60`))];
  const pids = [await firstNumber(ours), await firstNumber(theirs)];
  expect(await ours.stop(10_000)).toEqual({ stillRunning: [] });
  expect(await alive(...pids)).toEqual([pids[1]]);
});

it.runIf(process.platform === "linux")(
  "ends a daemon that has cleared its environment, and not another launch's",
  async () => {
    const { spawn } = setUp();
    const script = shell(`read go; ${daemon.replace("setsid", "env -i setsid")}; sleep 60`);
    const [ours, theirs] = [await spawn(script), await spawn(script)];
    for (const { stdin } of [ours, theirs]) stdin.write("\n");
    const pids = [await firstNumber(ours), await firstNumber(theirs)];
    expect(await ours.stop(10_000)).toEqual({ stillRunning: [] });
    expect(await alive(...pids)).toEqual([pids[1]]);
  },
);

it("ends a daemon that has reset its limits", async () => {
  const child = await setUp().spawn(shell(`read go; ulimit -S -w unlimited; ${daemon}; sleep 60`));
  child.stdin.write("\n");
  const pid = await firstNumber(child);
  await child.stop(10_000);
  expect(await alive(pid)).toEqual([]);
});

it("names a daemon that a finished program leaves", async () => {
  const child = await setUp().spawn(shell(daemon));
  const pid = await firstNumber(child);
  await child.exited;
  expect(await child.release()).toEqual([expect.stringContaining(`(pid ${pid})`)]);
});

it("lets a later runner end a daemon that the earlier one never saw", async () => {
  const { spawn, home, env, config } = setUp();
  const child = await spawn(shell(`read go; ${daemon}; sleep 60`));
  child.stdin.write("\n");
  const pid = await firstNumber(child);
  await (await makeLauncher({ home, env }).leftover(config)).stop(10_000);
  expect(await alive(pid)).toEqual([]);
});

it("ends the daemons started since a look, and spares the program and its earlier ones", async () => {
  const child = await setUp().spawn(shell(`${daemon}; read go; ${daemon}; sleep 60`));
  const earlier = await firstNumber(child);
  const before = await child.family.members();
  child.stdin.write("\n");
  const later = await firstNumber(child);
  await child.family.stopAllBut(before, 10_000);
  expect([await alive(child.pid), await alive(earlier), await alive(later)]).toEqual([[child.pid], [earlier], []]);
});

it("ends a child that shares this process's group, with its daemon, and nothing else in the group", async () => {
  const bystander = spawnPlainly("sleep", ["60"]);
  onTestFinished(() => void bystander.kill());
  const mark = newMark();
  const script = `${daemon}; exec env -i sleep 60`;
  const { program, args, env } = await marked(mark, {
    program: "sh",
    args: ["-c", script],
    cwd: ".",
    env: process.env,
  });
  const child = spawnPlainly(program, args, { env });
  const pid = await firstNumber(child);
  await makeFamily({ child: child.pid, mark }).stop(10_000);
  expect(await alive(child.pid, pid, bystander.pid)).toEqual([bystander.pid]);
});

it("names a process that this user may not signal, and ends the rest", async () => {
  const child = await setUp().spawn(shell(`${daemon}; sleep 60`));
  const pid = await firstNumber(child);
  const kill = process.kill.bind(process);
  const refusing = vi.spyOn(process, "kill").mockImplementation((target, signal) => {
    if (target === pid) throw Object.assign(new Error("kill EPERM"), { code: "EPERM" });
    return kill(target, signal);
  });
  const survivors = await child.stop(20).finally(() => refusing.mockRestore());
  expect([survivors.stillRunning, await alive(child.pid)]).toEqual([[expect.stringContaining(`(pid ${pid})`)], []]);
});

it.each([
  [{}, undefined],
  [{ HTTPS_PROXY: "http://proxy.test", no_proxy: "a.test, localhost" }, "a.test,localhost,127.0.0.1,::1"],
  [{ http_proxy: "http://proxy.test", NO_PROXY: "*" }, "*"],
])("keeps an engine's calls to the hub away from a proxy, given %j", (variables, direct) => {
  const { launcher, config } = setUp(variables);
  const { NO_PROXY, no_proxy } = launcher.environment(config);
  expect([NO_PROXY, no_proxy]).toEqual([direct, direct]);
});
