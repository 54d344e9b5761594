import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tmuxTerminal } from "../../apps/runner/src/terminal/tmux.ts";
import { makeRig, until } from "./terminal/rig.ts";

const held = (why) => ({ result: "held", why: expect.stringMatching(why) });

const registered = async (rig, pane) => {
  await rig.shows(pane, /^>/m);
  return rig.open({ engine: "tmux", ...(await rig.describe(pane)) });
};

const running = async () => {
  const rig = makeRig();
  const pane = rig.start(rig.promptProgram);
  return { rig, pane, agent: await registered(rig, pane) };
};

it("submits each message once, inert and whole, and says that it cannot confirm", async () => {
  const { rig, agent } = await running();
  const long = "0123456789".repeat(20_000);
  const cases = [
    ["!touch pwned", "!touch pwned"],
    ["a\x1b[201~\r!b\x03\x04\x7f\x9b\x00c", "a[201~ ↵ !bc"],
    ["#{pane_id} #(id) '\" ; kill-server ;", "#{pane_id} #(id) '\" ; kill-server ;"],
    ["héllo 世界 🙂", "héllo 世界 🙂"],
    [long, long],
  ];
  for (const [index, [text]] of cases.entries()) {
    const sent = await agent.deliver(`m${index}`, text);
    expect(sent).toEqual({ result: "sent", why: expect.stringContaining("cannot confirm") });
  }
  await until(() =>
    expect(rig.submitted()).toEqual(cases.map(([, got], index) => `[Runwarden message m${index}] ${got} `)),
  );
  expect(agent.transport().confirms()).toBe(false);
  expect(rig.tmux("list-buffers")).toBe("");
  await expect(agent.session.look()).rejects.toThrow("not known");
});

it("executes nothing in a pane that fell back to a shell, and holds for another program", async () => {
  const rig = makeRig();
  const pane = rig.start(["bash", "--norc"]);
  await rig.shows(pane, /bash-/);
  await expect(rig.describe(pane)).rejects.toThrow("shows a shell (bash)");
  rig.type(pane, `${rig.promptProgram.join(" ")}\r`);
  const agent = await registered(rig, pane);
  rig.type(pane, "quit\r");
  await rig.shows(pane, /bash-/);
  expect(await agent.send("m", "; touch pwned")).toEqual(held("shell"));
  expect(await agent.session.look()).toBe("absent");
  rig.type(pane, "cat\r");
  await until(async () => expect(await agent.send("m", "; touch pwned")).toEqual(held("runs cat, but was registered")));
  expect(rig.screen(pane)).not.toContain("pwned");
  expect(existsSync(join(rig.root, "pwned"))).toBe(false);
});

it("leaves the server running when the pane dies, even between the look and the paste", async () => {
  const { rig, pane, agent } = await running();
  rig.tmux("set", "-g", "remain-on-exit", "on");
  const sight = await tmuxTerminal({ pane, tmuxSocket: rig.tmuxSocket, env: rig.env }).look();
  rig.type(pane, "quit\r");
  await until(() => expect(rig.tmux("display", "-p", "-t", pane, "#{pane_dead}")).toBe("1"));
  expect(await sight.paste("late")).toBe(false);
  expect(await agent.send("m", "hello")).toEqual(held("dead"));
  await expect(rig.describe(pane)).rejects.toThrow("dead");
  expect(rig.tmux("list-buffers")).toBe("");
});

it("holds in copy mode, behind a draft and behind a dialog, and delivers afterwards", async () => {
  const { rig, pane, agent } = await running();
  await agent.deliver("m1", "one");
  rig.tmux("copy-mode", "-t", pane);
  expect(await agent.send("m2", "two")).toEqual(held("copy mode"));
  rig.tmux("send-keys", "-t", pane, "-X", "cancel");
  rig.type(pane, "ask");
  await rig.shows(pane, "> ask");
  expect(await agent.send("m2", "two")).toEqual(held("draft"));
  rig.press(pane, "Enter");
  await rig.shows(pane, "1. Yes");
  expect(await agent.send("m2", "two")).toEqual(held("dialog"));
  rig.press(pane, "Enter");
  await agent.deliver("m2", "two");
  await until(() =>
    expect(rig.submitted()).toEqual(["[Runwarden message m1] one ", "APPROVED", "[Runwarden message m2] two "]),
  );
});

it("withholds Enter from a dialog that opened after the paste", async () => {
  const { rig, pane, agent } = await running();
  expect(await agent.deliver("m", "then-ask")).toEqual({ result: "unknown", why: expect.stringContaining("dialog") });
  expect(rig.screen(pane)).toContain("1. Yes");
  expect(rig.submitted()).toEqual([]);
});

it("types into no other pane of a synchronised window", async () => {
  const { rig, pane, agent } = await running();
  const neighbour = rig.tmux("split-window", "-dP", "-F", "#{pane_id}", "-t", pane, "env", "bash", "--norc");
  await rig.shows(neighbour, /bash-/);
  rig.type(neighbour, "echo ran-$((1+1))");
  rig.tmux("set", "-w", "-t", pane, "synchronize-panes", "on");
  await agent.deliver("m", "hello");
  await until(() => expect(rig.submitted()).toHaveLength(1));
  expect(rig.screen(neighbour)).not.toMatch(/ran-2|hello/);
});

it("finds a pane only by its exact name, and reads no name as tmux syntax", async () => {
  const rig = makeRig();
  const odd = join(rig.root, "a,b}#c");
  symlinkSync(process.execPath, odd);
  const pane = rig.start([odd, ...rig.promptProgram.slice(1)], "worker-2");
  await rig.shows(pane, ">");
  for (const name of ["worker", "worker*", "", "%99", "worker-2; kill-server;", "#(id)"]) {
    await expect(rig.describe(name)).rejects.toThrow("no pane named exactly");
  }
  const record = await rig.describe("worker-2:0.0");
  expect(record).toMatchObject({ pane, paneProgram: "a,b}#c", tmuxSocket: rig.tmuxSocket });
  const agent = await rig.open({ engine: "tmux", ...record });
  expect((await agent.deliver("m", "hello")).result).toBe("sent");
  rig.tmux("split-window", "-d", "-t", pane, "sleep", "60");
  await expect(rig.describe("worker-2")).rejects.toThrow("several panes");
});

it("refuses a pane that is gone, and one that has its id on a new server", async () => {
  const { rig, pane, agent } = await running();
  const server = Number(rig.tmux("display", "-p", "#{pid}"));
  rig.tmux("kill-pane", "-t", pane);
  expect(await agent.send("m", "hello")).toEqual({ result: "refused", why: expect.stringContaining("no pane") });
  rig.tmux("kill-server");
  await until(() => {
    rig.startServer();
    expect(Number(rig.tmux("display", "-p", "#{pid}"))).not.toBe(server);
  });
  expect(rig.start(rig.promptProgram)).toBe(pane);
  expect(await agent.send("m", "hello")).toEqual({ result: "refused", why: expect.stringContaining("restarted") });
});

it("refuses what a line-mode program would receive cut short, and holds while it reads a secret", async () => {
  const rig = makeRig();
  const pane = rig.start(["bash", "-c", "echo ready; exec cat"]);
  await rig.shows(pane, "ready");
  const agent = await rig.open({ engine: "tmux", ...(await until(() => rig.describe(pane))) });
  expect(await agent.deliver("m1", "x".repeat(5_000))).toEqual({
    result: "refused",
    why: expect.stringContaining("lines of at most"),
  });
  expect((await agent.deliver("m2", "short")).result).toBe("sent");
  rig.tmux("run-shell", "-t", pane, "stty -echo < #{pane_tty}");
  expect(await agent.send("m3", "short")).toEqual(held("dialog"));
});
