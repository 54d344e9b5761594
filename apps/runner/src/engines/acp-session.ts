/** An ACP session on the official SDK, which makes and answers the requests. The translator reads along. */
import { setTimeout as delay } from "node:timers/promises";
import {
  type AnyMessage,
  type ClientContext,
  client,
  type McpServer,
  PROTOCOL_VERSION,
  type RequestPermissionOutcome,
} from "@agentclientprotocol/sdk";
import {
  acpExtensions,
  asPlainText,
  authRequired,
  type Fields,
  fields,
  makeAcpTranslator,
  optionFor,
  readResumeToken,
  rpcId,
  toolServer,
} from "@runwarden/engine-protocols/driving";
import type { Session, SessionOptions } from "@runwarden/runner-core";
import type { Peer } from "./peer.ts";

const statusEveryMs = 1_000;

/** The SDK validates the rest. It is kept from notifications, because it logs each kind that it does not know. */
const isForSdk = (line: Fields): line is Fields & AnyMessage => line.jsonrpc === "2.0" && rpcId(line.id) !== undefined;

const isSignedOut = (error: unknown): boolean => fields(error).code === authRequired;

const greet = async (agent: ClientContext, cwd: string, { resume, tools }: SessionOptions): Promise<string> => {
  const { agentCapabilities: can } = await agent.request("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: { session: { compaction: {} }, _meta: acpExtensions },
  });
  const mcpServers: Array<McpServer> = [];
  if (tools && can?.mcpCapabilities?.http) {
    const headers = [{ name: "Authorization", value: `Bearer ${tools.token}` }];
    mcpServers.push({ type: "http", name: toolServer.name, url: tools.url, headers });
  }
  if (resume === undefined) return (await agent.request("session/new", { cwd, mcpServers })).sessionId;
  if (!can?.sessionCapabilities?.resume && !can?.loadSession) throw new Error("The ACP agent cannot resume a session.");
  const params = { sessionId: readResumeToken(resume).sessionId, cwd, mcpServers };
  const resumed = can.sessionCapabilities?.resume
    ? agent.request("session/resume", params)
    : agent.request("session/load", params);
  await resumed.catch((cause: Error) => {
    if (isSignedOut(cause)) throw cause;
    throw new Error(`The ACP agent could not resume ${params.sessionId}: ${cause.message}`, { cause });
  });
  return params.sessionId;
};

export const openAcpSession = async (
  peer: Peer,
  dir: string,
  options: SessionOptions,
  readStatus?: (sessionId: string) => Promise<Fields>,
): Promise<Session> => {
  const translator = makeAcpTranslator(options.resume === undefined ? 0 : readResumeToken(options.resume).cost);
  const questions = new Map<
    string,
    { readonly offered: unknown; readonly reply: (to: RequestPermissionOutcome) => void }
  >();
  const outcomes = new Map<string | undefined, Promise<RequestPermissionOutcome>>();
  /** Prompts that the SDK has yet to write, in order. */
  const unwritten: Array<{ readonly message: string; readonly written: () => void }> = [];

  const reply = (id: string, outcome: RequestPermissionOutcome): void => {
    questions.get(id)?.reply(outcome);
    questions.delete(id);
  };

  const readable = new ReadableStream<AnyMessage>({
    start: (sdk) =>
      peer.listen((line) => {
        const events = translator.received(line);
        for (const event of events) {
          if (event.type === "question_settled") reply(event.id, { outcome: "cancelled" });
          if (event.type !== "question") continue;
          const offered = fields(line.params).options;
          outcomes.set(event.id, new Promise((reply) => questions.set(event.id, { offered, reply })));
        }
        if (isForSdk(line) && !connection.signal.aborted) sdk.enqueue(line);
        peer.emit(events);
      }),
  });
  const writable = new WritableStream<AnyMessage>({
    write: (message) => {
      const line = fields(message);
      const prompt = line.method === "session/prompt" ? unwritten.shift() : undefined;
      peer.write(line);
      peer.emit(translator.sent(line, prompt?.message));
      prompt?.written();
    },
  });
  const connection = client({ name: "runwarden" })
    .onRequest("session/request_permission", async ({ requestId }) => {
      const outcome = outcomes.get(rpcId(requestId));
      outcomes.delete(rpcId(requestId));
      return { outcome: (await outcome) ?? { outcome: "cancelled" } };
    })
    .connect({ readable, writable });

  // An agent that is signed out opens no session. Each prompt then ends as that, so that its run waits for a sign-in.
  let signedOut: Fields | undefined;
  const sessionId = await peer.handshake(() =>
    greet(connection.agent, dir, options).catch((error: Error) => {
      if (!isSignedOut(error)) throw error;
      signedOut = { code: authRequired, message: error.message };
      return "";
    }),
  );
  const busy = (): boolean => translator.busy() || unwritten.length > 0;

  const watchStatus = async (read: NonNullable<typeof readStatus>): Promise<void> => {
    while (peer.gone() === undefined) {
      if (translator.busy()) peer.emit(translator.status(await read(sessionId)));
      await delay(statusEveryMs, undefined, { ref: false });
    }
  };
  if (readStatus && translator.isOpencode()) void watchStatus(readStatus);

  return peer.session({
    tier: "acp",
    busy,
    send: async (message) => {
      if (signedOut) {
        peer.emit(translator.sent({ id: message.id, method: "session/prompt" }, message.id));
        peer.emit(translator.received({ id: message.id, error: signedOut }));
        return { result: "sent" };
      }
      if (busy() && !translator.takesMore())
        return { result: "held", why: "the agent takes no message until its turn ends" };
      await new Promise<void>((written, failed) => {
        unwritten.push({ message: message.id, written });
        // The request stays open for the whole turn, and the translator reads its reply.
        const prompt = [{ type: "text" as const, text: asPlainText(message.text) }];
        connection.agent.request("session/prompt", { sessionId, prompt }).catch(failed);
      });
      return { result: "sent" };
    },
    interrupt: async () => {
      if (!busy()) return;
      await connection.agent.notify("session/cancel", { sessionId });
      for (const id of questions.keys()) reply(id, { outcome: "cancelled" });
    },
    answer: async (id, decision) => {
      const question = peer.gone() === undefined ? questions.get(id) : undefined;
      const optionId = optionFor(question?.offered, decision);
      if (question === undefined) return false;
      if (optionId === undefined && decision === "allow") {
        return {
          refused: "the agent offers no way to allow this just once; deny it, or allow it in the agent's own settings",
        };
      }
      reply(id, optionId === undefined ? { outcome: "cancelled" } : { outcome: "selected", optionId });
      return true;
    },
  });
};
