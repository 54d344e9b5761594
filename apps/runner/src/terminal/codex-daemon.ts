/** The app-server that Codex's terminal starts and shares. We visit it for one job at a time, and answer nothing. */
import { on, once } from "node:events";
import { realpath } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import type { OutgoingMessage, SendResult } from "@runwarden/runner-core";
import { type Listed, labelled } from "@runwarden/runner-core/terminal";
import * as Schema from "effect/Schema";
import { WebSocket } from "ws";
import { causeOf, hasCode } from "../thrown.ts";
import type { Origin } from "./origin.ts";

class Refusal extends Error {}

const decodeFrame = Schema.decodeUnknownSync(
  Schema.fromJsonString(
    Schema.Struct({
      id: Schema.optionalKey(Schema.Unknown),
      method: Schema.optionalKey(Schema.String),
      result: Schema.optionalKey(Schema.Unknown),
      error: Schema.optionalKey(Schema.Struct({ message: Schema.String })),
    }),
  ),
);
const decodeLoaded = Schema.decodeUnknownSync(Schema.Struct({ data: Schema.Array(Schema.String) }));
const Status = Schema.Struct({ type: Schema.String, activeFlags: Schema.optionalKey(Schema.Array(Schema.String)) });
const decodeThread = Schema.decodeUnknownSync(Schema.Struct({ thread: Schema.Struct({ status: Status }) }));
const Item = Schema.Struct({ clientId: Schema.optionalKey(Schema.NullOr(Schema.String)) });
const Turn = Schema.Struct({ id: Schema.String, status: Schema.String, items: Schema.Array(Item) });
const decodeTurns = Schema.decodeUnknownSync(Schema.Struct({ data: Schema.Array(Turn) }));
const decodeStarted = Schema.decodeUnknownSync(Schema.Struct({ turn: Schema.Struct({ id: Schema.String }) }));

type Call = (method: string, params: object) => Promise<unknown>;

const visit = async <A>({ variables }: Origin, job: (call: Call) => Promise<A>): Promise<A> => {
  const codexHome = variables.CODEX_HOME || (variables.HOME && join(variables.HOME, ".codex"));
  if (!codexHome) throw new Error("the hook did not say where Codex's home is");
  const path = join(codexHome, "app-server-control", "app-server-control.sock");
  // The path is a link, and may be too long for a socket's address where its target is not.
  const target = await realpath(path);
  const signal = AbortSignal.timeout(10_000);
  const socket = new WebSocket("ws://localhost/", {
    createConnection: () => connect(target),
    perMessageDeflate: false,
  });
  socket.on("error", () => {});
  let id = 0;
  const call: Call = async (method, params) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    for await (const [data] of on(socket, "message", { signal, close: ["close"] })) {
      const frame = decodeFrame(String(data));
      if (frame.id !== id || frame.method !== undefined) continue;
      if (frame.error) throw new Refusal(frame.error.message);
      return frame.result;
    }
    throw new Error("Codex's daemon closed the connection");
  };
  try {
    await once(socket, "open", { signal });
    await call("initialize", { clientInfo: { name: "runwarden", version: "0" } });
    socket.send(JSON.stringify({ method: "initialized" }));
    return await job(call);
  } finally {
    socket.terminate();
  }
};

const listing = async (call: Call, threadId: string): Promise<Listed | "absent"> => {
  if (!decodeLoaded(await call("thread/loaded/list", {})).data.includes(threadId)) return "absent";
  const { type, activeFlags = [] } = decodeThread(await call("thread/read", { threadId })).thread.status;
  if (type === "active") return activeFlags.length > 0 ? "asking" : "working";
  if (type === "notLoaded") return "absent";
  return type === "systemError" ? "failed" : "idle";
};

/** `absent` when no daemon runs, or it does not hold the session. Rejects when that cannot be told. */
export const listCodexSession = (origin: Origin): Promise<Listed | "absent"> =>
  visit(origin, (call) => listing(call, origin.session)).catch((error: unknown) => {
    if (hasCode(error, "ENOENT") || hasCode(error, "ECONNREFUSED")) return "absent";
    throw error;
  });

/** `turn` is the one that the message started or joined. */
export const sendToCodex = async (
  origin: Origin,
  message: OutgoingMessage,
): Promise<SendResult & { readonly turn?: string }> => {
  let written = false;
  try {
    return await visit(origin, async (call) => {
      const listed = await listing(call, origin.session);
      if (listed === "absent") return { result: "refused", why: "Codex's daemon does not hold this session" };
      if (listed === "asking") return { result: "held", why: "a dialog is open" };
      written = true;
      const input = [{ type: "text", text: labelled(message) }];
      const started = await call("turn/start", { threadId: origin.session, input, clientUserMessageId: message.id });
      return { result: "accepted", turn: decodeStarted(started).turn.id };
    });
  } catch (error) {
    return { result: written && !(error instanceof Refusal) ? "unknown" : "refused", why: causeOf(error) };
  }
};

const newestTurns = async (call: Call, threadId: string, full: boolean): Promise<ReadonlyArray<typeof Turn.Type>> => {
  const page = { limit: full ? 3 : 1, sortDirection: "desc", itemsView: full ? "full" : "notLoaded" };
  return decodeTurns(await call("thread/turns/list", { threadId, ...page })).data;
};

/** From the daemon's own record. Codex drops a message that an interrupted turn had not yet taken. */
export const fateOf = (origin: Origin, message: string, turn: string): Promise<"consumed" | "dropped" | undefined> =>
  visit(origin, async (call) => {
    const turns = await newestTurns(call, origin.session, true);
    if (turns.some(({ items }) => items.some(({ clientId }) => clientId === message))) return "consumed";
    return turns[0]?.id === turn && turns[0].status === "interrupted" ? "dropped" : undefined;
  });

export const interruptCodex = (origin: Origin): Promise<void> =>
  visit(origin, async (call) => {
    const [turn] = await newestTurns(call, origin.session, false);
    if (turn?.status === "inProgress") await call("turn/interrupt", { threadId: origin.session, turnId: turn.id });
  });
