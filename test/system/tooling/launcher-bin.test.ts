import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { asNode, asWindows, checkout, fakeCheckout, start, write } from "./launcher-fixture.ts";

const node = process.execPath;
const onOldNode = ({ bin, env }, ...args) => start(node, [asNode("20.20.2"), bin, ...args], { env });

async function withCachedNode() {
  const place = fakeCheckout();
  expect(await onOldNode(place, "fetch-node").ended).toMatchObject({ code: 0 });
  return place;
}

describe("the bin", () => {
  it("runs the built CLI with nothing on stderr", async () => {
    const { stdout, ...rest } = await start(node, [join(checkout, "bin/runwarden.js"), "--version"]).ended;
    expect(stdout).toContain(manifest.version);
    expect(rest).toMatchObject({ code: 0, stderr: "" });
  });

  it("hides the SQLite warning and no other", async () => {
    const { bin, env } = fakeCheckout();
    const { stderr } = await start(node, [bin, "warn"], { env }).ended;
    expect(stderr).toContain("something else");
    expect(stderr).not.toContain("SQLite");
  });

  it.each([
    ["22.18.0", 1],
    ["22.19.0", 0],
    ["23.1.0", 1],
    ["24.0.0", 0],
  ])("on Node %s with nothing cached exits with %i", async (version, code) => {
    const { bin, env } = fakeCheckout();
    expect(await start(node, [asNode(version), bin, "exit", "0"], { env }).ended).toMatchObject({ code });
  });

  it.each(["bin/runwarden.js", "scripts/task.js"])("%s refuses Windows before it fetches anything", async (file) => {
    const { root, env } = fakeCheckout();
    const { ended } = start(node, [asWindows, asNode("20.20.2"), join(root, file), "fetch-node"], { env });
    const stderr = "Runwarden runs on Linux and macOS. On Windows, run it inside WSL 2.\n";
    expect(await ended).toMatchObject({ code: 1, stdout: "", stderr });
  });

  it("names the fixes in one line on an old Node, and downloads nothing unasked", async () => {
    const { stdout, stderr } = await onOldNode(fakeCheckout(), "status").ended;
    expect(stderr).toMatch(/^Node 20\.20\.2 is too old.*`runwarden fetch-node`.*\n$/);
    expect(stdout).toBe("");
  });

  it.each([
    ["runwarden", "npx runwarden", "/usr/bin"],
    ["another-program", "runwarden", "/project/node_modules/.bin:/npm/node-gyp-bin:/usr/bin"],
  ])("below `npx %s` spells itself `%s`", async (script, command, path) => {
    const env = {
      PATH: "/project/node_modules/.bin:/npm/node-gyp-bin:/usr/bin",
      npm_lifecycle_event: "npx",
      npm_lifecycle_script: script,
    };
    const { stdout } = await start(node, [fakeCheckout().bin, "show"], { env }).ended;
    expect(JSON.parse(stdout)).toMatchObject({ command, env: { PATH: path } });
  });
});

describe("fetch-node", () => {
  it("keeps one Node from two concurrent fetches", async () => {
    const place = fakeCheckout();
    write(place.home, { hold: "" });
    const fetches = [onOldNode(place, "fetch-node"), onOldNode(place, "fetch-node")];
    for (const fetch of fetches) await fetch.printed("downloading");
    process.kill(fetches[1].pid, "SIGSTOP");
    rmSync(join(place.home, "hold"));
    const { stdout } = await fetches[0].ended;
    process.kill(fetches[1].pid, "SIGCONT");
    expect(await fetches[1].ended).toMatchObject({ code: 0, stdout });
    expect(existsSync(stdout.trim())).toBe(true);
    expect(readdirSync(dirname(stdout.trim()))).toEqual([`${fetches[0].pid}`, "node"]);
  });

  it("never uses an interrupted download, and fetches again", async () => {
    const place = fakeCheckout();
    write(place.home, { hold: "" });
    const interrupted = onOldNode(place, "fetch-node");
    await interrupted.printed("downloading");
    process.kill(-interrupted.pid, "SIGKILL");
    await interrupted.ended;
    rmSync(join(place.home, "hold"));
    expect((await onOldNode(place, "exit", "0").ended).stderr).toContain("fetch-node");
    const again = onOldNode(place, "fetch-node");
    const { stdout, ...rest } = await again.ended;
    expect(rest).toMatchObject({ code: 0, stderr: "downloading\n" });
    expect(readdirSync(dirname(stdout.trim()))).toEqual([`${again.pid}`, "node"]);
    expect(await onOldNode(place, "exit", "0").ended).toMatchObject({ code: 0, stderr: "" });
  });

  it("only explains itself when asked for help", async () => {
    const ending = await onOldNode(fakeCheckout(), "fetch-node", "--help").ended;
    expect(ending).toMatchObject({ code: 0, stdout: expect.stringContaining("Usage"), stderr: "" });
  });
});

describe("a relaunch on the cached Node", () => {
  it("leaves the arguments and the environment alone", async () => {
    const place = await withCachedNode();
    const args = ["show", "a b", "", "$HOME"];
    const { env, ...launch } = JSON.parse((await onOldNode(place, ...args).ended).stdout);
    expect(env).toEqual(place.env);
    expect(launch).toMatchObject({ args, command: "runwarden", self: [node, place.bin] });
  });

  it("passes on the exit code, and death by a signal", async () => {
    const place = await withCachedNode();
    expect(await onOldNode(place, "exit", "42").ended).toMatchObject({ code: 42 });
    for (const signal of ["SIGTERM", "SIGINT", "SIGKILL"]) {
      expect(await onOldNode(place, "die", signal).ended).toMatchObject({ signal });
    }
  });

  it("delivers a signal once, whether it was sent to the launcher or to the whole group", async () => {
    const launcher = onOldNode(await withCachedNode(), "wait");
    await launcher.printed("ready");
    process.kill(launcher.pid, "SIGHUP");
    await launcher.printed("SIGHUP");
    process.kill(-launcher.pid, "SIGINT");
    await launcher.printed("SIGINT");
    process.kill(launcher.pid, "SIGTERM");
    expect(await launcher.ended).toMatchObject({ code: 7, stdout: "ready\nSIGHUP\nSIGINT\n" });
  });

  it("dies with a launcher that is killed", async () => {
    const launcher = onOldNode(await withCachedNode(), "wait");
    await launcher.printed("ready");
    process.kill(launcher.pid, "SIGHUP");
    await launcher.printed("SIGHUP");
    process.kill(launcher.pid, "SIGKILL");
    expect(await launcher.ended).toMatchObject({ signal: "SIGKILL" });
  });
});
