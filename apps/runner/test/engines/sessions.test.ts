/** What the real engines cannot be made to do, played by a small process. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { describe, expect, it, onTestFinished } from "vitest";
import { readAgents } from "../../src/agent-config.ts";
import { engineFactories, whyNotCommand } from "../../src/engines/index.ts";
import { makeLauncher } from "../../src/launch.ts";
import { scratchFolder } from "../scratch.ts";
import { watchSession } from "./watch-session.ts";

/** `respond` runs in the process, for each line that it reads. */
const open = (engine, respond, options = {}) => {
  const dir = mkdtempSync(join(tmpdir(), "engine-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const script = `console.log("Welcome! {not json");
    const write = (line) => console.log(JSON.stringify({ jsonrpc: "2.0", ...line }));
    require("readline").createInterface(process.stdin).on("line", (line) => (${respond})(JSON.parse(line), write));`;
  const config = { name: "a", engine, dir, command: [process.execPath, "-e", script, "--"] };
  return watchSession(engineFactories[engine](config, makeLauncher({ home: dir, env: {} })), options);
};

it.each(["codex", "claude", "acp"])("says why %s exited before it was ready", async (engine) => {
  const failing = () => process.stderr.write("\u001b[31munknown option\u001b[0m\n", () => process.exit(2));
  await expect(open(engine, failing)).rejects.toThrow("exited with code 2: unknown option");
});

it("masks a long secret in an engine's last words before it cuts them", async () => {
  const leaking = () => {
    const body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n".repeat(50);
    process.stderr.write(`-----BEGIN PRIVATE KEY-----\n${body}-----END PRIVATE KEY-----\nbad key`, () =>
      process.exit(2),
    );
  };
  const { message } = await open("codex", leaking).catch((error) => error);
  expect([message.includes("MIIE"), message.endsWith("bad key")]).toEqual([false, true]);
});

it("refuses an allow for Claude Code's question in words, says what to do, and still takes a denial", async () => {
  const session = await open("claude", ({ type, request_id }, write) => {
    const request = {
      subtype: "can_use_tool",
      tool_name: "AskUserQuestion",
      input: { questions: [{ question: "Which?" }] },
    };
    if (type === "control_request") write({ type: "control_response", response: { request_id } });
    if (type === "user") write({ type: "control_request", request_id: "r", request });
  });
  await session.send("a", "go");
  const { id } = await session.next("question");
  expect(await session.answer(id, "allow")).toEqual({ refused: expect.stringContaining("answer it with text") });
  expect(await session.answer(id, "deny")).toBe(true);
});

it("reads a stored agent whose flag would be ignored, and does not start it", async () => {
  const home = scratchFolder();
  const stored = { name: "a", engine: "codex", dir: home, command: ["./codex", "--oss"] };
  writeFileSync(join(home, "agents.json"), JSON.stringify({ agents: [stored] }));
  const [config] = await Effect.runPromise(readAgents(home));
  const engine = engineFactories.codex(config, makeLauncher({ home, env: {} }));
  await expect(watchSession(engine)).rejects.toThrow("--oss would have no effect");
});

it.each([
  [{ engine: "codex", command: ["codex", "--oss"] }, "--oss"],
  [{ engine: "codex", pane: "%1", command: ["codex", "-m", "x"] }, "-m"],
  [{ engine: "tmux", pane: "%1", command: ["aider", "--yes"] }, "--yes"],
  [{ engine: "claude", pane: "%1", command: ["/opt/claude"] }, undefined],
  [{ engine: "pty", command: ["codex", "--oss"] }, undefined],
])("names the word of %j that would have no effect", (config, word) => {
  expect(whyNotCommand(config)?.split(" ")[0]).toBe(word);
});

describe("Codex", () => {
  const codex = ({ id, method, params, error }, write) => {
    if (error) return process.stderr.write(`answered ${id} ${error.code}`, () => process.exit(1));
    if (method !== "turn/start") return id && write({ id, result: { thread: { id: "t" } } });
    const { text } = params.input[0];
    if (text === "ask") return write({ id, method: "attestation/generate", params: {} });
    const data = text === "busy" ? { codexErrorInfo: { activeTurnNotSteerable: { turnKind: "compact" } } } : undefined;
    write({ id, error: { code: -32600, message: "no", data } });
  };

  it("holds a message that a turn cannot take yet, and refuses one that was rejected", async () => {
    const session = await open("codex", codex);
    expect(await session.send("a", "busy")).toEqual({ result: "held", why: "no" });
    expect(await session.send("b", "bad")).toEqual({ result: "refused", why: "no" });
    expect(await session.look()).toBe("idle");
  });

  it("answers a request that it cannot serve, and leaves a send unknown when the process dies", async () => {
    const session = await open("codex", codex);
    await expect(session.send("a", "ask")).rejects.toThrow("answered 3 -32601");
    await session.next("closed");
    expect(session.receipts("a")).toEqual([]);
  });
});

it("answers a control request of Claude Code's that is no approval", async () => {
  const session = await open("claude", ({ type, request_id, response }, write) => {
    if (type === "control_request") write({ type: "control_response", response: { request_id } });
    if (type === "user")
      write({ type: "control_request", request_id: "r", request: { subtype: "request_user_dialog" } });
    if (response)
      write({
        type: "assistant",
        message: { content: [{ type: "text", text: `${response.request_id} ${response.subtype}` }] },
      });
  });
  await session.send("a", "go");
  expect((await session.next("said")).text).toBe("r error");
});

describe("another ACP agent", () => {
  const agent = ({ id, method, result, error }, write) => {
    const update = (update) => write({ method: "session/update", params: { sessionId: "s", update } });
    if (method === "initialize")
      write({ id, result: { protocolVersion: 1, agentCapabilities: { loadSession: true } } });
    if (method === "session/new") write({ id, result: { sessionId: "s" } });
    if (method === "session/load") write({ id, result: {} });
    if (method === "session/prompt") {
      globalThis.turn = id;
      update({ sessionUpdate: "from_the_future" });
      write({ id: "read", method: "fs/read_text_file", params: { sessionId: "s", path: "/a" } });
    }
    if (id === "read" && error) {
      const options = [{ optionId: "always", kind: "allow_always", name: "Always" }];
      const params = { sessionId: "s", toolCall: { toolCallId: "c", title: "rm x" }, options };
      write({ id: globalThis.turn, method: "session/request_permission", params });
    }
    if (result) {
      update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: result.outcome.outcome } });
      write({ id: globalThis.turn, result: { stopReason: "end_turn" } });
    }
  };

  it.each([[{}], [{ resume: "0 s" }]])(
    "gets one prompt at a time and no standing permission, given %j",
    async (options) => {
      const session = await open("acp", agent, options);
      expect(await session.send("a", "go")).toEqual({ result: "sent" });
      const { id } = await session.next("question");
      expect(await session.send("b", "more")).toMatchObject({ result: "held" });
      expect(await session.answer(id, "allow")).toEqual({ refused: expect.stringContaining("just once") });
      expect(await session.answer(id, "deny")).toBe(true);
      expect(await session.next("turn_ended")).toMatchObject({
        ending: { outcome: "cancelled" },
        deniedTools: ["tool: rm x"],
      });
      expect(await session.send("b", "more")).toEqual({ result: "sent" });
    },
  );
});
