import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { asNode, fakeCheckout, start, write } from "./launcher-fixture.ts";

const npmStart = ({ root, env }, args, options) =>
  start("npm", ["start", "--silent", "--", ...args], { cwd: root, env, ...options });
const task = ({ root, env }, ...nodeFlags) =>
  start(process.execPath, [...nodeFlags, "scripts/task.js", "start"], { cwd: root, env }).ended;

describe("npm start", () => {
  it("keeps stdin and stdout for the command while it sets up", async () => {
    const { stderr, ...rest } = await npmStart(fakeCheckout(), ["cat"], { input: "piped facts" }).ended;
    expect(rest).toMatchObject({ code: 0, stdout: "piped facts" });
    expect(stderr).toMatch(/ran pnpm.*ran the build/s);
  });

  it("runs `up` by default, and repeats only the steps whose inputs changed", async () => {
    const place = fakeCheckout();
    expect(JSON.parse((await task(place)).stdout)).toMatchObject({ args: ["up"], command: "npm start --" });
    expect((await task(place)).stderr).toBe("");
    appendFileSync(join(place.root, "apps/cli/src/index.js"), "\n");
    expect((await task(place)).stderr).toBe("Building.\nran the build\n");
    write(place.root, { "pnpm-lock.yaml": "changed" });
    expect((await task(place)).stderr).toContain("ran pnpm");
  });

  it("sets up once for two commands that start together", async () => {
    const place = fakeCheckout();
    write(place.home, { hold: "" });
    const first = npmStart(place, ["exit", "0"]);
    await first.printed("ran pnpm");
    const second = npmStart(place, ["exit", "0"]);
    await second.printed("Waiting for another command");
    rmSync(join(place.home, "hold"));
    expect(await first.ended).toMatchObject({ code: 0, stderr: expect.stringContaining("ran the build") });
    expect(await second.ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining("ran") });
  });

  it("sets up again after a command was killed in the middle of it", async () => {
    const place = fakeCheckout();
    write(place.home, { hold: "" });
    const killed = npmStart(place, ["exit", "0"]);
    await killed.printed("ran pnpm");
    process.kill(-killed.pid, "SIGKILL");
    await killed.ended;
    rmSync(join(place.home, "hold"));
    expect(await task(place)).toMatchObject({ code: 0, stderr: expect.stringMatching(/ran pnpm.*ran the build/s) });
  });

  it("never starts the old CLI after a failed build, and builds again once the change is undone", async () => {
    const place = fakeCheckout();
    const source = readFileSync(join(place.root, "apps/cli/src/index.js"), "utf8");
    await task(place);
    appendFileSync(join(place.root, "apps/cli/src/index.js"), "\nthrow new Error('broken source');");
    const failed = { code: 1, stdout: "", stderr: expect.stringContaining("broken source") };
    expect(await task(place)).toMatchObject(failed);
    expect(await task(place)).toMatchObject(failed);
    write(place.root, { "apps/cli/src/index.js": source });
    expect(await task(place)).toMatchObject({ code: 0, stderr: "Building.\nran the build\n" });
  });

  it("says in one line that Node is too old, fetches Node 24 and goes on", async () => {
    const place = fakeCheckout();
    const first = await task(place, asNode("20.20.2"));
    expect(first.stderr).toMatch(/^Node 20\.20\.2 is too old.*fetching Node 24.*\ndownloading\n/);
    expect(JSON.parse(first.stdout).env.PATH).toBe(place.env.PATH);
    expect((await task(place, asNode("20.20.2"))).stderr).toMatch(/^Node 20\.20\.2 is too old.*cached Node 24\.\n$/);
  });

  it("gives the command the user's own folder and PATH, and a spelling that works from there", async () => {
    const { home, root, env } = fakeCheckout();
    const typed = `npm --silent --prefix '${root}' start -- show`;
    const launch = JSON.parse((await start("sh", ["-c", typed], { cwd: home, env }).ended).stdout);
    expect(launch).toMatchObject({ cwd: home, command: `npm --prefix '${root}' start --`, env: { ...env, PWD: home } });
    expect(Object.keys(launch.env).filter((name) => /INIT_CWD|lifecycle|prefix|loglevel|RUNWARDEN/.test(name))).toEqual(
      [],
    );
  });

  it("delivers Ctrl-C once although npm repeats it, and passes on the exit code", async () => {
    const npm = npmStart(fakeCheckout(), ["wait"]);
    await npm.printed("ready");
    process.kill(-npm.pid, "SIGINT");
    await npm.printed("SIGINT");
    process.kill(npm.pid, "SIGTERM");
    expect(await npm.ended).toMatchObject({ code: 7, stdout: "ready\nSIGINT\n" });
  });

  it("dies with an npm that is killed", async () => {
    const npm = npmStart(fakeCheckout(), ["wait"]);
    await npm.printed("ready");
    process.kill(npm.pid, "SIGKILL");
    expect(await npm.ended).toMatchObject({ signal: "SIGKILL" });
  });
});
