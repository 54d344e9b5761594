import { type Input, limits, type Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { findAgent, refuseRunner, requireOwner } from "../access.ts";
import { fail } from "../failures.ts";
import { idFor } from "../ids.ts";
import { inboxLane, messageRow } from "../outbox/rows.ts";
import type { Principal } from "../principal.ts";
import { isRunnerLive } from "../runners/lease.ts";
import type { Agent } from "../store/documents.ts";
import { type Reader, type Steps, type Tx, transact, type UseCase } from "../store/transaction.ts";
import { findMessage, messageView, viewOf } from "./reading.ts";
import { advance, closeMessage, giveUp } from "./receipts.ts";
import { enqueueMessage, storeMessage } from "./store-message.ts";

/** Counting reads the whole queue, so one count serves for up to this many sends. */
const sendsPerCount = 64;

/** Concurrent senders and other hubs can pass the limit a little. Runwarden's own notices are never refused. */
const checkDepth = Effect.fnUntraced(function* ({ hub }: Reader, agent: Agent): Steps<void> {
  const limit = limits.queuedMessagesPerAgent;
  let room = hub.inboxRoom.get(agent.name);
  if (!room) {
    const waiting =
      agent.runners.length > 0
        ? yield* hub.store.scan("outbox", "byLane", { match: inboxLane(agent.name), limit })
        : yield* hub.store.scan("messages", "inbox", { match: agent.name, limit });
    room = Math.min(limit - waiting.length, sendsPerCount);
  }
  if (room === 0) {
    return yield* fail(
      "refused",
      `${agent.name} already has ${limit} messages waiting (limit queuedMessagesPerAgent).`,
    );
  }
  hub.inboxRoom.set(agent.name, room - 1);
});

/** It begins with the time, so that the messages of one commit share a page of the store's index. */
const newMessageId = ({ hub, now }: Reader): string => `m-${Math.floor(now).toString(36)}${hub.secrets.random(3)}`;

const accept = Effect.fnUntraced(function* (tx: Tx, principal: Principal, input: Input<"send">): Steps<Output<"send">> {
  yield* refuseRunner(principal, "send messages");
  if (!input.text.trim()) return yield* fail("invalid", "The message is empty.");
  const agent = yield* findAgent(tx, principal, input.to);
  const id = input.key === undefined ? newMessageId(tx) : idFor(tx.hub, "m", principal, agent.name, input.key);
  const repeat = input.key === undefined ? undefined : yield* tx.get("messages", id);
  if (repeat && repeat.text !== input.text) {
    return yield* fail("refused", `That key belongs to message ${id}, whose text differs. Use another key.`);
  }
  if (repeat) return yield* messageView(tx, repeat);
  yield* checkDepth(tx, agent);
  const from = principal.kind === "agent" ? principal.name : undefined;
  const message = storeMessage(tx, agent, { id, from, text: input.text, strict: input.via }, input.expiresInMs);
  if (agent.runners.length > 0 || input.via === undefined) return viewOf(tx, message);
  const why = `${agent.name} collects its own messages, so it has no ${input.via} tier.`;
  return viewOf(tx, yield* closeMessage(tx, message, "failed", why));
});

export const send = (principal: Principal, input: Input<"send">): UseCase<Output<"send">> =>
  transact((tx) => accept(tx, principal, input));

/** A person's order, so it is carried out even when the first copy may have arrived. */
export const retryMessage = (principal: Principal, input: Input<"retryMessage">): UseCase<Output<"retryMessage">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "retry a message");
      const message = yield* findMessage(tx, principal, input.message);
      if (message.state === "consumed") return yield* fail("refused", `Message ${message.id} was already consumed.`);
      const agent = yield* findAgent(tx, principal, message.to);
      const row = yield* tx.get("outbox", messageRow(message));
      const underWay = row?.attempt && message.state === "queued";
      if (underWay && (yield* isRunnerLive(tx, yield* tx.get("runners", message.runner ?? "")))) {
        return yield* fail("refused", `Message ${message.id} is being written right now. Look again in a moment.`);
      }
      const retried = advance(tx, message, "retried", {
        round: message.round + 1,
        queuedAt: tx.now,
        expiresAt: tx.now + tx.hub.settings.timings.messageExpiryMs,
        why: undefined,
        doubted: undefined,
        confirms: undefined,
        dropped: undefined,
      });
      if (agent.runners.length > 0) enqueueMessage(tx, retried);
      return viewOf(tx, retried);
    }),
  );

export const dropMessage = (principal: Principal, input: Input<"dropMessage">): UseCase<Output<"dropMessage">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "drop a message");
      const message = yield* findMessage(tx, principal, input.message);
      if (message.state === "consumed") return yield* fail("refused", `Message ${message.id} was already consumed.`);
      return viewOf(tx, yield* giveUp(tx, message, "The owner dropped it."));
    }),
  );
