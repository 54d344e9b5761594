import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { makeClient } from "@runwarden/client";
import { expect, it, onTestFinished, vi } from "vitest";
import { bin } from "../e2e/fixture.ts";
import { umbrellaFromTarball } from "./installed.ts";

const eventually = (look) => vi.waitUntil(look, { timeout: 120_000, interval: 100 });

/** Its home and its temporary folders are both in `dir`, and so is a path on the command line of all that it starts. */
function demo(args, program = bin) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "rw-")));
  const env = { PATH: dirname(process.execPath), HOME: dir, RUNWARDEN_HOME: join(dir, "home"), TMPDIR: dir };
  // Node would keep its compile cache in TMPDIR, for this command as for any other.
  const options = { cwd: dir, env: { ...env, NODE_DISABLE_COMPILE_CACHE: "1" } };
  const child = spawn(process.execPath, [program, "demo", ...args], options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
    rmSync(dir, { recursive: true, force: true });
  });
  const processes = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(dir));
  return {
    child,
    ended,
    processes,
    says: (pattern) => eventually(() => pattern.exec(output.stdout)),
    leftovers: () => [...readdirSync(dir), ...processes()],
  };
}

it("meets all six failures from the installed package, keeps its page up, and leaves nothing", async () => {
  const run = demo(["--keep", "--json"], (await umbrellaFromTarball()).bin);
  const { right, scenes, page } = JSON.parse((await run.says(/^.*\n/))[0]);
  expect(scenes.flatMap(({ checks }) => checks).filter((check) => !check.right)).toEqual([]);
  expect([right, scenes.map(({ checks }) => checks.length)]).toEqual([true, [3, 3, 3, 4, 3, 3]]);

  const [url, token] = page.split("/#sign-in=");
  expect(await (await fetch(url)).text()).toContain("page.js");
  expect(await (await fetch(`${url}/page.js`)).text()).toContain("Nothing needs you");
  const { marks } = await makeClient({ url, token }).status();
  expect(marks.map(({ cause }) => cause).sort()).toEqual(["interrupted", "interrupted", "message_failed", "stalled"]);
  expect(run.processes()).not.toEqual([]);

  run.child.kill("SIGINT");
  expect(await run.ended).toMatchObject({ code: 0, stderr: "" });
  expect(run.leftovers()).toEqual([]);
}, 900_000);

it("prints the wrong answer and exits 1 when the system gives one", async () => {
  const run = demo([]);
  const [, url, token] = await run.says(/(http:\S+)\/#sign-in=(\S+)/);
  // The fourth scene expects its filing to wait for consent.
  await makeClient({ url, token }).setConsent({ agent: "lead", connector: "github", repository: "acme/app" });
  const { code, stdout } = await run.ended;
  expect(stdout).toMatch(/✗ WRONG, expected: The filing is stored.*\n.*acme\/app\/issues\/1/);
  expect([code, stdout.trim().split("\n").at(-1)]).toEqual([1, "Wrong answers: 1 of 19."]);
  expect(run.leftovers()).toEqual([]);
});

it.each([
  ["Ctrl-C", (child) => child.kill("SIGINT")],
  ["its reader going away", (child) => child.stdout.destroy()],
])("leaves nothing when it is ended half way by %s", async (_, end) => {
  const run = demo([]);
  await run.says(/^2\. /m);
  end(run.child);
  await run.ended;
  await eventually(() => run.processes().length === 0);
  expect(run.leftovers()).toEqual([]);
});

it("leaves no process even when it is killed", async () => {
  const run = demo([]);
  await run.says(/Past the stall limit/);
  expect(run.processes().length).toBeGreaterThanOrEqual(3);
  run.child.kill("SIGKILL");
  await eventually(() => run.processes().length === 0);
});
