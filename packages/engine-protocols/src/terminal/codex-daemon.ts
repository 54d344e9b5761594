/** What is asked of the app-server that Codex's terminals share. A reply of an unknown shape rejects: it proves nothing. */
import * as Schema from "effect/Schema";
import { type CodexClient, startTurn, unsent } from "../codex/client.ts";
import type { OutgoingMessage, SendResult } from "../stream/events.ts";
import { labelled } from "./message-text.ts";
import type { Listed } from "./turn-tracker.ts";

const decodeLoaded = Schema.decodeUnknownSync(Schema.Struct({ data: Schema.Array(Schema.String) }));
const Status = Schema.Struct({ type: Schema.String, activeFlags: Schema.optionalKey(Schema.Array(Schema.String)) });
const decodeThread = Schema.decodeUnknownSync(Schema.Struct({ thread: Schema.Struct({ status: Status }) }));
const Item = Schema.Struct({ clientId: Schema.optionalKey(Schema.NullOr(Schema.String)) });
const Turn = Schema.Struct({ id: Schema.String, status: Schema.String, items: Schema.Array(Item) });
const decodeTurns = Schema.decodeUnknownSync(Schema.Struct({ data: Schema.Array(Turn) }));
const decodeStarted = Schema.decodeUnknownSync(Schema.Struct({ turn: Schema.Struct({ id: Schema.String }) }));

/** `absent` when the daemon does not hold the thread. */
export const listThread = async ({ call }: CodexClient, threadId: string): Promise<Listed | "absent"> => {
  if (!decodeLoaded(await call("thread/loaded/list", {})).data.includes(threadId)) return "absent";
  const { type, activeFlags = [] } = decodeThread(await call("thread/read", { threadId })).thread.status;
  if (type === "active") return activeFlags.length > 0 ? "asking" : "working";
  if (type === "notLoaded") return "absent";
  return type === "systemError" ? "failed" : "idle";
};

/** `turn` is the one that the message started or joined. `onWrite` marks the point after which a failure leaves doubt. */
export const sendToThread = async (
  client: CodexClient,
  threadId: string,
  message: OutgoingMessage,
  onWrite: () => void,
): Promise<SendResult & { readonly turn?: string }> => {
  const listed = await listThread(client, threadId);
  if (listed === "absent") return { result: "refused", why: "Codex's daemon does not hold this session" };
  if (listed === "asking") return { result: "held", why: "a dialog is open" };
  onWrite();
  return startTurn(client, threadId, { id: message.id, text: labelled(message) }).then(
    (started) => ({ result: "accepted", turn: decodeStarted(started).turn.id }),
    unsent,
  );
};

const newestTurns = async (
  { call }: CodexClient,
  threadId: string,
  limit: number,
  itemsView: "full" | "notLoaded",
): Promise<ReadonlyArray<typeof Turn.Type>> =>
  decodeTurns(await call("thread/turns/list", { threadId, limit, sortDirection: "desc", itemsView })).data;

/** From the daemon's own record. Codex drops a message that an interrupted turn had not yet taken. */
export const fateInThread = async (
  client: CodexClient,
  threadId: string,
  message: string,
  turn: string,
): Promise<"consumed" | "dropped" | undefined> => {
  const turns = await newestTurns(client, threadId, 3, "full");
  if (turns.some(({ items }) => items.some(({ clientId }) => clientId === message))) return "consumed";
  return turns[0]?.id === turn && turns[0].status === "interrupted" ? "dropped" : undefined;
};

/** Does nothing outside a turn. */
export const interruptThread = async (client: CodexClient, threadId: string): Promise<void> => {
  const [turn] = await newestTurns(client, threadId, 1, "notLoaded");
  if (turn?.status === "inProgress") await client.call("turn/interrupt", { threadId, turnId: turn.id });
};
