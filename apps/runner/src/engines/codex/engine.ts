/** Codex, over `codex app-server`. Its approval policy and sandbox are its owner's to set. */
import type { Engine, Session, SessionOptions } from "@runwarden/runner-core";
import type { AgentConfig } from "../../agent-config.ts";
import type { Launcher } from "../../launch.ts";
import { codexSettings, whyNotFlags } from "../flags.ts";
import { makeInterrupter } from "../stdio/interrupter.ts";
import { type Fields, fields, rpcId, stringify, text } from "../stdio/json.ts";
import { makePeer, type Peer } from "../stdio/peer.ts";
import { toolServer, toolVariables } from "../stdio/tool-server.ts";
import { questionIn, refusalOf } from "./requests.ts";
import { openThread } from "./thread.ts";
import { makeCodexTranslator } from "./translator.ts";

const replyMs = 30_000;

const toolConfig = (url: string): Fields => ({
  [`mcp_servers.${toolServer.name}`]: {
    url,
    bearer_token_env_var: toolServer.tokenVariable,
    default_tools_approval_mode: "approve",
  },
});

const errorIn = (reply: Fields): string | undefined =>
  reply.error ? (text(fields(reply.error).message) ?? "Codex refused the request.") : undefined;

const openSession = async (peer: Peer, configured: Fields, { resume, tools }: SessionOptions): Promise<Session> => {
  const translator = makeCodexTranslator();
  const replies = new Map<string, (reply: Fields) => void>();
  let lastId = 0;

  const request = (method: string, params: Fields): Promise<Fields> =>
    new Promise((resolve) => {
      const line = { id: ++lastId, method, params };
      replies.set(`${line.id}`, resolve);
      translator.sent(line);
      peer.write(line);
    });

  const demand = async (method: string, params: Fields): Promise<Fields> => {
    const reply = await request(method, params);
    if (reply.error) throw new Error(`Codex refused ${method}: ${errorIn(reply)}`);
    return fields(reply.result);
  };

  const { interrupt, check } = makeInterrupter(translator, () =>
    request("turn/interrupt", { threadId, turnId: translator.turn() }),
  );

  peer.listen((line) => {
    peer.emit(translator.received(line));
    check();
    const id = rpcId(line.id);
    if (id === undefined) return;
    if (line.method === undefined) {
      replies.get(id)?.(line);
      replies.delete(id);
    } else if (questionIn(line) === undefined) peer.write(refusalOf(line));
  }, translator.lineLost);

  const threadId = await peer.handshake(async () => {
    await demand("initialize", { clientInfo: { name: "runwarden", version: "1" } });
    peer.write({ method: "initialized" });
    return openThread(demand, { ...configured, ...(tools && { config: toolConfig(tools.url) }) }, resume);
  });

  return peer.session({
    tier: "app-server",
    busy: translator.busy,
    interrupt,
    answer: peer.answer(translator.answer),
    // During a turn `turn/start` steers it, and unlike `turn/steer` it cannot lose a race with the turn's end.
    send: async (message) => {
      const params = { threadId, input: [{ type: "text", text: message.text }], clientUserMessageId: message.id };
      const reply = await peer.within(replyMs, request("turn/start", params));
      const why = errorIn(reply);
      if (why === undefined) return { result: "accepted" };
      return { result: stringify(reply.error)?.includes("activeTurnNotSteerable") ? "held" : "refused", why };
    },
  });
};

export const codexEngine = (config: AgentConfig, launcher: Launcher): Engine => {
  const [program = "codex", ...extra] = config.command ?? [];
  const argv = [program, ...extra, ...(extra.includes("app-server") ? [] : ["app-server"])];
  return {
    name: "codex",
    input: "turns",
    streams: true,
    readiness: () => launcher.readiness(config, program),
    open: async (options) => {
      const why = whyNotFlags("codex", argv);
      if (why !== undefined) throw new Error(why);
      const child = await launcher.spawn(config, argv, toolVariables(options));
      return openSession(makePeer("Codex", child, options.emit), { cwd: config.dir, ...codexSettings(argv) }, options);
    },
  };
};
