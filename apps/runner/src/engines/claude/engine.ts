/** Claude Code, over stream-json. Its permission mode and rules are left to its own settings. */
import { randomUUID } from "node:crypto";
import type { Engine, Session, SessionOptions } from "@runwarden/runner-core";
import type { AgentConfig } from "../../agent-config.ts";
import type { Launcher } from "../../launch.ts";
import { whyNotFlags } from "../flags.ts";
import { makeInterrupter } from "../stdio/interrupter.ts";
import { type Fields, fields, list, phrase } from "../stdio/json.ts";
import { makePeer, type Peer } from "../stdio/peer.ts";
import { toolServer, toolVariables } from "../stdio/tool-server.ts";
import { asPlainText } from "../stdio/turn.ts";
import { isStopHook, stopHookReply, stopHooks } from "./stop-hook.ts";
import { refusalOf } from "./tools.ts";
import { makeClaudeTranslator } from "./translator.ts";

const protocolArguments = [
  ...["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
  // Without the first, a long reply looks like silence. Without the second, an approval is denied unasked.
  ...["--include-partial-messages", "--permission-prompt-tool", "stdio"],
];

/** Claude Code expands the variable itself. */
const toolArguments = (url: string): Array<string> => {
  const server = { type: "http", url, headers: { Authorization: `Bearer \${${toolServer.tokenVariable}}` } };
  const mcpConfig = JSON.stringify({ mcpServers: { [toolServer.name]: server } });
  return ["--mcp-config", mcpConfig, "--allowedTools", `mcp__${toolServer.name}`];
};

const argumentsFor = ({ resume, tools }: SessionOptions): Array<string> => [
  ...protocolArguments,
  ...(tools ? toolArguments(tools.url) : []),
  ...(resume === undefined ? [] : [`--resume=${resume}`]),
];

const openSession = async (peer: Peer, tools: SessionOptions["tools"]): Promise<Session> => {
  const translator = makeClaudeTranslator();
  const control = (request: Fields, request_id = randomUUID()): void =>
    peer.write({ type: "control_request", request_id, request });
  // Queued messages would otherwise start the next turn at once.
  const { interrupt, check } = makeInterrupter(translator, () =>
    control({ subtype: "interrupt", cancel_queued: true }),
  );

  await peer.handshake(
    () =>
      new Promise<void>((resolve, reject) => {
        const greeting = randomUUID();
        peer.listen((line) => {
          peer.emit(translator.received(line));
          check();
          if (tools && isStopHook(line)) return void stopHookReply(line, tools).then(peer.write);
          const refusal = refusalOf(line);
          if (refusal) peer.write(refusal);
          if (fields(line.response).request_id === greeting) resolve();
          // A result before the greeting's answer says why it cannot start, such as a conversation that is gone.
          if (line.type === "result") reject(new Error(phrase("Claude Code did not start:", ...list(line.errors))));
        });
        control({ subtype: "initialize", ...(tools && stopHooks) }, greeting);
      }),
  );

  return peer.session({
    tier: "stream-json",
    busy: translator.busy,
    interrupt,
    answer: peer.answer(translator.answer),
    send: async (message) => {
      // Each attempt has its own uuid: Claude Code discards one that it has seen, and gives no receipt for it.
      const uuid = randomUUID();
      translator.sent(uuid, message.id);
      const content = asPlainText(message.text);
      peer.write({ type: "user", uuid, message: { role: "user", content }, parent_tool_use_id: null });
      return { result: "sent" };
    },
  });
};

export const claudeEngine = (config: AgentConfig, launcher: Launcher): Engine => {
  const [program = "claude", ...extra] = config.command ?? [];
  return {
    name: "claude",
    input: "turns",
    streams: true,
    readiness: () => launcher.readiness(config, program),
    open: async (options) => {
      const why = whyNotFlags("claude", [program, ...extra]);
      if (why !== undefined) throw new Error(why);
      const child = await launcher.spawn(config, [program, ...extra, ...argumentsFor(options)], toolVariables(options));
      return openSession(makePeer("Claude Code", child, options.emit), options.tools);
    },
  };
};
