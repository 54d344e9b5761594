import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { spawn } from "@lydell/node-pty";
import { makeLauncher, planAttach } from "@runwarden/runner/cli";
import { forwardHook } from "@runwarden/runner/hook";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { watchAttached } from "../../src/terminal/attached-agents.ts";
import { makeEmulator, screenOf } from "../../src/terminal/emulator.ts";
import { hookSocket } from "../../src/terminal/private-socket.ts";
import { terminalEngine } from "../../src/terminal/terminal-session.ts";

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** PATH is empty, so no engine's listing can run and the hooks stand alone. */
const setUp = (folder = "home") => {
  const root = mkdtempSync(join(tmpdir(), "hooks-"));
  const home = join(root, folder);
  mkdirSync(home);
  const sockets = dirname(hookSocket(home));
  onTestFinished(() => {
    for (const path of [sockets, root]) rmSync(path, { recursive: true, force: true });
  });
  const launcher = makeLauncher({ home, env: { PATH: root } });
  const fire = (name, fields = {}, options = {}) => {
    const payload = JSON.stringify({ hook_event_name: name, session_id: "s1", cwd: "/src/api", ...fields });
    return forwardHook({ home, engine: "claude", stdin: Readable.from([Buffer.from(payload)]), ...options });
  };
  return {
    root,
    home,
    sockets,
    launcher,
    fire,
    engine: terminalEngine({ name: "ada", engine: "pty", dir: root }, launcher),
  };
};

const open = async (engine) => {
  const events = [];
  const session = await engine.open({ emit: (event) => events.push(event) });
  onTestFinished(() => session.close(0));
  return { session, events };
};

it.each(["home", "é".repeat(100)])(
  "confirms only once a hook was seen, and after a restart too (%#)",
  async (folder) => {
    const { engine, fire, root } = setUp(folder);
    const transcript_path = join(root, "log.jsonl");
    const { session, events } = await open(engine);
    expect(session.transports()[0].confirms()).toBe(false);
    await fire("UserPromptSubmit", { prompt: "somebody else's", session_id: "s0" });
    await fire("Stop", {}, { agent: "ada", stdin: Readable.from(["not JSON"]) });
    await fire("UserPromptSubmit", { prompt: "[Runwarden message m] hi", transcript_path }, { agent: "ada" });
    const receipt = (state) => ({ type: "receipt", message: "m", state });
    await until(() => expect(events.slice(1)).toEqual([{ type: "session", id: "s1" }, receipt("accepted")]));
    const line = { type: "user", message: { content: "[Runwarden message m] hé" }, timestamp: new Date() };
    writeFileSync(transcript_path, `cut off"}\n${JSON.stringify(line)}\n`);
    await session.look().catch(() => {});
    expect(events.slice(3)).toEqual([receipt("consumed")]);
    await session.close(0);
    expect((await open(engine)).session.transports()[0].confirms()).toBe(true);
  },
);

it("returns when nobody listens, when the runner hangs, and when its input never ends", async () => {
  const { home, sockets, fire } = setUp();
  await expect(fire("Stop")).resolves.toBeUndefined();
  await expect(fire("Stop", {}, { home: join(home, "missing") })).resolves.toBeUndefined();
  mkdirSync(sockets, { mode: 0o700 });
  const hung = createServer({ allowHalfOpen: true });
  onTestFinished(() => void hung.close());
  await once(hung.listen(hookSocket(home)), "listening");
  const [[socket]] = await Promise.all([
    once(hung, "connection"),
    fire("Stop"),
    fire("Stop", {}, { stdin: new PassThrough() }),
  ]);
  socket.destroy();
});

it("refuses a socket folder that others can open", async () => {
  const { sockets, engine } = setUp();
  mkdirSync(sockets);
  chmodSync(sockets, 0o755);
  await expect(open(engine)).rejects.toThrow("only you can open");
});

it.each([
  ['❯ \x1b[7mT\x1b[0;2mry "fix it"', "❯"],
  ["\x1b[2m› Ask Codex", "›"],
  ["❯ \x1b[7mm\x1b[0my 世界", "❯ my 世界"],
])("tells a placeholder from a draft in %j", async (output, typed) => {
  expect((await screenOf(await makeEmulator(40, 2), output)).cursorText).toBe(typed);
});

describe("attached sessions", () => {
  const terminal = async () => {
    const pty = spawn("/bin/sh", ["-c", "echo up; exec /bin/sleep 600"], {});
    onTestFinished(() => pty.kill());
    await new Promise((resolve) => pty.onData(resolve));
    return { env: { RUNWARDEN_ENGINE_PID: `${pty.pid}` } };
  };

  const watch = async (launcher, register = async ({ name }) => name !== "claude-api-2") => {
    const watching = { agents: new Map(), unregistered: [], names: () => [...watching.agents.keys()] };
    const stop = await watchAttached({
      launcher,
      register,
      unregister: async (name) => watching.unregistered.push(name),
      isConfigured: (name) => name === "claude-api",
      onChange: (agents) => Object.assign(watching, { agents }),
    });
    onTestFinished(stop);
    return Object.assign(watching, { stop });
  };

  it("makes one agent for each terminal of an attached engine, under a free name that outlives the runner", async () => {
    const { root, home, launcher, fire } = setUp();
    planAttach({ engine: "claude", home, userHome: root, self: ["runwarden"] }).apply();
    const watching = await watch(launcher);
    const first = await terminal();
    await fire("SessionStart", { session_id: "not-attached" }, { engine: "codex", ...(await terminal()) });
    await fire("SessionStart", { session_id: "no-terminal" });
    await fire("UserPromptSubmit", { prompt: "before" }, first);
    await until(() => expect(watching.names()).toEqual(["claude-api-3"]));
    const { events } = await open(watching.agents.get("claude-api-3"));
    await fire("SessionEnd", {}, first);
    await fire("UserPromptSubmit", { session_id: "after-clear", prompt: "after" }, first);
    await until(() =>
      expect(events.map((event) => event.prompt ?? event.type)).toEqual([
        "before",
        "session",
        "turn_ended",
        "after",
        "session",
      ]),
    );
    expect(watching.names()).toEqual(["claude-api-3"]);
    watching.stop();
    const next = await watch(launcher);
    await until(() => expect(next.names()).toEqual(["claude-api-3"]));
  });

  it("registers a session once the hub is back, and closes it when the engine is detached", async () => {
    const { root, home, launcher, fire } = setUp();
    const plan = planAttach({ engine: "claude", home, userHome: root, self: ["runwarden"] });
    plan.apply();
    const register = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue(undefined);
    const watching = await watch(launcher, register);
    await fire("UserPromptSubmit", { prompt: "while down" }, await terminal());
    await until(() => expect(watching.names()).toEqual(["claude-api-2"]));
    const { events } = await open(watching.agents.get("claude-api-2"));
    plan.detach();
    await until(() => expect(events.map(({ type }) => type)).toEqual(["turn_started", "session", "closed"]));
    expect(watching.names()).toEqual([]);
  });
});
