/** Storing a message, and what a person can do about one that has not arrived. */
import { type Input, limits, type Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { agentOf, findAgent, refuseRunner, requireOwner } from "../agents/access.ts";
import { Dispatcher, type Queued } from "../kernel/dispatcher.ts";
import type { Hub } from "../kernel/hub.ts";
import { isRunnerLive } from "../kernel/leases.ts";
import { type Reader, type Steps, type Tx, transact } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { isAttempted, onMessage, storeMessage } from "./commit.ts";
import { keyedId } from "./keys.ts";
import { findMessage, messageView, viewOfMessage } from "./message-views.ts";
import { inboxLane, messageRow } from "./rows.ts";

/** Counting reads the whole queue, so one count serves for up to this many sends. */
const sendsPerCount = 64;

/** For each hub, how many more messages an agent may be sent before its queue is counted again. */
const roomByHub = new WeakMap<Hub, Map<string, number>>();

const countWaiting = Effect.fnUntraced(function* (read: Reader, agent: Agent, limit: number): Steps<number> {
  if (agent.runners.length > 0)
    return (yield* read.scan("outbox", "byLane", { match: inboxLane(agent.name), limit })).length;
  return (yield* read.scan("messages", "inbox", { match: agent.name, limit })).length;
});

/** Concurrent senders and other hubs can pass the limit a little. Runwarden's own notices are never refused. */
const takeRoom = Effect.fnUntraced(function* (read: Reader, agent: Agent): Steps<void> {
  const limit = limits.queuedMessagesPerAgent;
  const rooms = roomByHub.get(read.hub) ?? new Map<string, number>();
  roomByHub.set(read.hub, rooms);
  const room = rooms.get(agent.name) || Math.min(limit - (yield* countWaiting(read, agent, limit)), sendsPerCount);
  if (room === 0) {
    return yield* fail(
      "refused",
      `${agent.name} already has ${limit} messages waiting (limit queuedMessagesPerAgent).`,
    );
  }
  rooms.set(agent.name, room - 1);
});

/** It begins with the time, so that the messages of one commit share a page of the store's index. */
export const newMessageId = ({ hub, now }: Reader): string =>
  `m-${Math.floor(now).toString(36)}${hub.secrets.random(3)}`;

const accept = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  { to, text, key, via, expiresInMs }: Input<"send">,
): Steps<Queued<Output<"send">>> {
  const agent = yield* findAgent(tx, principal, to);
  const id = key === undefined ? newMessageId(tx) : yield* keyedId(tx, "m", principal, agent, key);
  const repeat = key === undefined ? undefined : yield* tx.get("messages", id);
  if (repeat?.text === text) return { reply: yield* messageView(tx, repeat) };
  if (repeat) return yield* fail("refused", `That key belongs to message ${id}, whose text differs. Use another key.`);
  yield* takeRoom(tx.unchecked, agent);
  const from = principal.kind === "agent" ? principal.name : undefined;
  const message = storeMessage(tx, agent, { id, from, text, strict: via }, expiresInMs);
  if (agent.runners.length > 0) return { reply: viewOfMessage(tx, message), row: messageRow(message) };
  if (via === undefined) return { reply: viewOfMessage(tx, message) };
  const why = `${agent.name} collects its own messages, so it has no ${via} tier.`;
  return { reply: viewOfMessage(tx, yield* onMessage(tx, message, { type: "fail", why, attempted: false })) };
});

export const send = Effect.fn("send")(function* (principal: Principal, input: Input<"send">) {
  yield* refuseRunner(principal, "send messages");
  if (!input.text.trim()) return yield* fail("invalid", "The message is empty.");
  return yield* (yield* Dispatcher).transactAndSend((tx) => accept(tx, principal, input));
});

export const retryMessage = Effect.fn("retryMessage")(function* (principal: Principal, input: Input<"retryMessage">) {
  yield* requireOwner(principal, "retry a message");
  return yield* transact(
    Effect.fnUntraced(function* (tx): Steps<Output<"retryMessage">> {
      const message = yield* findMessage(tx, principal, input.message);
      if (!(yield* agentOf(tx, message.to, message))) {
        return yield* fail("refused", `${message.to}, to whom message ${message.id} was sent, has been removed.`);
      }
      const underWay = message.state === "queued" && (yield* isAttempted(tx, message));
      const beingWritten = underWay && (yield* isRunnerLive(tx, yield* tx.get("runners", message.runner ?? "")));
      const expiresInMs = tx.hub.settings.timings.messageExpiryMs;
      return viewOfMessage(tx, yield* onMessage(tx, message, { type: "retry", expiresInMs, beingWritten }));
    }),
  );
});

export const dropMessage = Effect.fn("dropMessage")(function* (principal: Principal, input: Input<"dropMessage">) {
  yield* requireOwner(principal, "drop a message");
  return yield* transact(
    Effect.fnUntraced(function* (tx): Steps<Output<"dropMessage">> {
      const message = yield* findMessage(tx, principal, input.message);
      const attempted = yield* isAttempted(tx, message);
      return viewOfMessage(
        tx,
        yield* onMessage(tx, message, { type: "give-up", why: "The owner dropped it.", attempted }),
      );
    }),
  );
});
