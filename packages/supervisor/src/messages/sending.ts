import { type Input, limits, type Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { findAgent, refuseRunner, requireOwner } from "../access.ts";
import { fail } from "../failures.ts";
import { idFor } from "../ids.ts";
import { inboxLane, messageRow } from "../outbox/rows.ts";
import type { Principal } from "../principal.ts";
import type { Agent } from "../store/documents.ts";
import { type Reader, type Step, transact, type UseCase } from "../store/transaction.ts";
import { findMessage, messageView, viewOf } from "./reading.ts";
import { advance, closeMessage, giveUp } from "./receipts.ts";
import { enqueueMessage, storeMessage } from "./store-message.ts";

/** Concurrent senders can pass the limit by their own number. Runwarden's own notices are never refused. */
const checkDepth = ({ hub }: Reader, agent: Agent): Step<void> => {
  const limit = limits.queuedMessagesPerAgent;
  const waiting: Step<ReadonlyArray<unknown>> =
    agent.runners.length > 0
      ? hub.store.scan("outbox", "byLane", { match: inboxLane(agent.name), limit })
      : hub.store.scan("messages", "inbox", { match: agent.name, limit });
  return Effect.flatMap(waiting, ({ length }) =>
    length < limit
      ? Effect.void
      : Effect.fail(
          fail("refused", `${agent.name} already has ${limit} messages waiting (limit queuedMessagesPerAgent).`),
        ),
  );
};

export const send = (principal: Principal, input: Input<"send">): UseCase<Output<"send">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* refuseRunner(principal, "send messages");
      if (!input.text.trim()) return yield* fail("invalid", "The message is empty.");
      const agent = yield* findAgent(tx, principal, input.to);
      const id = idFor(tx.hub, "m", principal, agent.name, input.key);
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
    }),
  );

/** A person's order, so it is carried out even when the first copy may have arrived. */
export const retryMessage = (principal: Principal, input: Input<"retryMessage">): UseCase<Output<"retryMessage">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "retry a message");
      const message = yield* findMessage(tx, principal, input.message);
      if (message.state === "consumed") return yield* fail("refused", `Message ${message.id} was already consumed.`);
      const agent = yield* findAgent(tx, principal, message.to);
      const row = yield* tx.get("outbox", messageRow(message));
      if (row?.attempt && message.state === "queued") {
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
