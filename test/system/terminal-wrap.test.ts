import { statSync } from "node:fs";
import { dirname } from "node:path";
import { PassThrough } from "node:stream";
import { wrapInPty } from "@runwarden/runner/cli";
import { expect, it } from "vitest";
import { wrapperSocket } from "../../apps/runner/src/terminal/private-socket.ts";
import { cli, makeRig, until } from "./terminal/rig.ts";

const held = (why) => ({ result: "held", why: expect.stringMatching(why) });
const wrap = (argv) => [...cli, "wrap", "ada", ...argv];

it("lets a person work in the program, takes messages between their lines, and restores the terminal", async () => {
  const rig = makeRig();
  const script = `before=$(stty -g); "$@"; code=$?; [ "$before" = "$(stty -g)" ] && echo "restored $code"; sleep 600`;
  const pane = rig.start(["bash", "-c", script, "bash", ...wrap(rig.promptProgram)]);
  await rig.shows(pane, ">");
  const agent = await rig.open({ engine: "pty" });
  const socket = wrapperSocket(rig.home, "ada");
  expect([dirname(socket), socket].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);

  const text = `!one\n\ttwo ${"x".repeat(200_000)}`;
  expect((await agent.deliver("m1", text)).result).toBe("sent");
  await until(() => expect(rig.submitted()).toEqual([`[Runwarden message m1] ${text} `]));
  rig.type(pane, "ask");
  await rig.shows(pane, "> ask");
  expect(await agent.send("m2", "two")).toEqual(held("draft"));
  rig.press(pane, "Enter");
  await rig.shows(pane, "1. Yes");
  expect(await agent.send("m2", "two")).toEqual(held("dialog"));
  rig.press(pane, "Enter");

  rig.tmux("resize-window", "-t", pane, "-x", "71", "-y", "19");
  await until(() => {
    rig.type(pane, "size\r");
    expect(rig.submitted()).toContain("71x19");
  });
  rig.type(pane, "quit\r");
  await rig.shows(pane, "restored 7");
  expect(await agent.send("m3", "three")).toEqual({
    result: "refused",
    why: expect.stringContaining("no supervisor socket"),
  });
});

it("holds while the wrapped terminal shows a shell, and delivers to a program started from it", async () => {
  const rig = makeRig();
  const pane = rig.start(wrap(["bash", "--norc"]));
  await rig.shows(pane, "bash-");
  const agent = await rig.open({ engine: "pty" });
  expect(await agent.send("m", "hello")).toEqual(held("shell"));
  rig.type(pane, `${rig.promptProgram.join(" ")}\r`);
  await rig.shows(pane, /^>/m);
  await agent.deliver("m", "hello");
  await until(() => expect(rig.submitted()).toEqual(["[Runwarden message m] hello "]));
});

it("falls to tmux when the wrapper was killed, and a new wrapper takes over its socket", async () => {
  const rig = makeRig();
  const pane = rig.start(rig.promptProgram);
  await rig.shows(pane, ">");
  const agent = await rig.open({ engine: "pty", ...(await rig.describe(pane)) });
  expect(agent.tiers()).toEqual(["tmux"]);

  const first = rig.start(wrap(rig.promptProgram));
  await rig.shows(first, ">");
  expect(agent.tiers()).toEqual(["supervisor", "tmux"]);
  const options = { home: rig.home, agent: "ada", dir: rig.root, env: rig.env, stdin: new PassThrough() };
  await expect(wrapInPty({ ...options, argv: ["true"], stdout: new PassThrough() })).rejects.toThrow("already running");

  process.kill(Number(rig.tmux("display", "-p", "-t", first, "#{pane_pid}")), "SIGKILL");
  await until(() => expect(rig.tmux("list-panes", "-a", "-F", "#{pane_id}").split("\n")).not.toContain(first));
  expect((await agent.send("m", "hello", "supervisor")).result).toBe("refused");
  expect((await agent.deliver("m", "hello", "tmux")).result).toBe("sent");
  expect(await wrapInPty({ ...options, argv: ["sh", "-c", "kill -TERM $$"], stdout: new PassThrough() })).toBe(143);
  await expect(wrapInPty({ ...options, argv: ["no-such"], stdout: new PassThrough() })).rejects.toThrow(
    "no such program",
  );
});
