/** Storing a message, and what a person can do about one that has not arrived. */
import { exchangeFrom, type Message } from "@runwarden/agent-work";
import { type Input, limits, type Output } from "@runwarden/protocol";
import { toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { agentOf, findAgent, refuseRunner, requireOwner } from "../agents/access.ts";
import { claimOf } from "../agents/standing.ts";
import { Dispatcher, type Queued } from "../kernel/dispatcher.ts";
import type { Hub } from "../kernel/hub.ts";
import { isRunnerLive } from "../kernel/leases.ts";
import { type Reader, type Step, type Steps, type Tx, transact } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { isAttempted, onMessage, storeMessage } from "./commit.ts";
import { keyedId } from "./keys.ts";
import { textOf } from "./message-texts.ts";
import { findMessage, messageView, viewOfMessage } from "./message-views.ts";
import { maskedNote } from "./notices.ts";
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

/** An agent does not reach its lead with a message, and is told how it does. */
const findRecipient = (read: Reader, principal: Principal, to: string): Step<Agent> =>
  Effect.catchTag(findAgent(read, principal, to), "NotFound", (unknown) =>
    Effect.flatMap(read.get("agents", principal.kind === "agent" ? principal.name : ""), (sender) => {
      const isLead = sender?.lead?.toLowerCase() === to.trim().toLowerCase();
      const pointer = `${sender?.lead} is your lead. Ask it with ask_lead; it also gets your run's answer.`;
      return Effect.fail(isLead ? fail("refused", pointer) : unknown);
    }),
  );

/** An agent's message says where it comes from, so that its run is a parent and an endless exchange is noticed. */
const originOf = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  to: Agent,
): Steps<Pick<Message, "from" | "byOwner" | "fromRun" | "exchange">> {
  if (principal.kind !== "agent") return { byOwner: true };
  const claim = yield* claimOf(read, principal.name);
  return {
    from: principal.name,
    fromRun: claim.run ?? undefined,
    exchange: exchangeFrom(claim, to.name, true, read.now),
  };
});

const accept = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  { to, text, key, via, expiresInMs }: Input<"send">,
): Steps<Queued<Output<"send">>> {
  const agent = yield* findRecipient(tx, principal, to);
  const id = key === undefined ? newMessageId(tx) : yield* keyedId(tx, "m", principal, agent, key);
  const repeat = key === undefined ? undefined : yield* tx.get("messages", id);
  if (repeat && (yield* textOf(tx, repeat)) === text) return { reply: yield* messageView(tx, repeat) };
  if (repeat) return yield* fail("refused", `That key belongs to message ${id}, whose text differs. Use another key.`);
  yield* takeRoom(tx.unchecked, agent);
  const origin = yield* originOf(tx.unchecked, principal, agent);
  const message = storeMessage(tx, agent, { id, ...origin, text, strict: via }, expiresInMs);
  if (agent.runners.length > 0) return { reply: viewOfMessage(tx, message), row: messageRow(message) };
  if (via === undefined) return { reply: viewOfMessage(tx, message) };
  const why = `${agent.name} collects its own messages, so it has no ${via} tier.`;
  return { reply: viewOfMessage(tx, yield* onMessage(tx, message, { type: "fail", why, attempted: false })) };
});

export const send = Effect.fn("send")(function* (principal: Principal, input: Input<"send">) {
  yield* refuseRunner(principal, "send messages");
  if (!input.text.trim()) return yield* fail("invalid", "The message is empty.");
  // The owner may mean to hand an agent a credential. Between agents, none is passed on.
  const { text, masked } = principal.kind === "agent" ? toBody(input.text) : { text: input.text, masked: 0 };
  const view = yield* (yield* Dispatcher).transactAndSend((tx) => accept(tx, principal, { ...input, text }));
  return masked === 0 ? view : { ...view, sentence: view.sentence + maskedNote(masked) };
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
