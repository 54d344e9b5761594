/** Moving a message from state to state, with what each move means for its outbox row and its run. */
import { type MessageEvent, nextMessageState } from "@runwarden/delivery-resilience/plain";
import * as Effect from "effect/Effect";
import { messageRow, removeRow } from "../outbox/rows.ts";
import { recordEvent } from "../runs/lifecycle.ts";
import { stopAwaiting } from "../runs/peers.ts";
import type { Message } from "../store/documents.ts";
import type { Steps, Tx } from "../store/transaction.ts";
import { enqueueMessage } from "./store-message.ts";

export const advance = (tx: Tx, message: Message, event: MessageEvent, also?: Partial<Message>): Message => {
  const state = nextMessageState(message.state, event);
  const next = { ...message, ...also, state, stateAt: state === message.state ? message.stateAt : tx.now };
  tx.put("messages", message.id, next);
  return next;
};

/**
 * The run that a message opened has no reason to hold the claim once the message is not coming. If it may have been
 * written after all, the ending is `inferred`, so that the runner's word corrects it.
 */
export const abandonOpenedRun = Effect.fnUntraced(function* (
  tx: Tx,
  message: Message,
  why: string,
  inferred: boolean = false,
): Steps<unknown> {
  const run = message.run === undefined ? undefined : yield* tx.get("runs", message.run);
  if (run?.openedBy !== message.id || run.facts.status !== "queued") return;
  yield* recordEvent(tx, run, {
    type: "ended",
    at: tx.now,
    status: "failed",
    outcome: why,
    ...(inferred && { inferred }),
  });
});

export const closeMessage = Effect.fnUntraced(function* (
  tx: Tx,
  message: Message,
  event: "failed" | "expired",
  why: string,
): Steps<Message> {
  const closed = advance(tx, message, event, { why });
  const inDoubt = message.state !== "queued" || (yield* tx.get("outbox", messageRow(message)))?.attempt !== undefined;
  yield* removeRow(tx, messageRow(message));
  yield* abandonOpenedRun(tx, message, `Its message was not delivered. ${why}`, inDoubt);
  return closed;
});

/** A person has seen the message and wants it no more, so it calls for no mark. */
export const giveUp = Effect.fnUntraced(function* (tx: Tx, message: Message, why: string): Steps<Message> {
  const dropped = yield* closeMessage(tx, { ...message, dropped: true }, "failed", why);
  const waiter = message.outcomeOf === undefined ? undefined : yield* stopAwaiting(tx, message.outcomeOf);
  if (waiter?.resting && !waiter.awaiting?.length) {
    const outcome = "The outcome that it waited for was dropped.";
    yield* recordEvent(tx, waiter, { type: "ended", at: tx.now, status: "interrupted", inferred: true, outcome });
  }
  return dropped;
});

const consume = Effect.fnUntraced(function* (tx: Tx, message: Message): Steps<Message> {
  const consumed = advance(tx, message, "consumed", { why: undefined, doubted: undefined });
  yield* removeRow(tx, messageRow(message));
  if (message.outcomeOf !== undefined) yield* stopAwaiting(tx, message.outcomeOf);
  const run = message.runner === undefined && message.run ? yield* tx.get("runs", message.run) : undefined;
  if (run?.openedBy === message.id) yield* recordEvent(tx, run, { type: "instruction", at: tx.now, n: 1 });
  return consumed;
});

/** Receipts may come twice, late, or before the answer to the attempt that caused them. */
export const recordReceipt = Effect.fnUntraced(function* (
  tx: Tx,
  message: Message,
  receipt: "sent" | "accepted" | "consumed" | "dropped" | "doubted",
): Steps<Message> {
  if (message.state === "consumed") return message;
  if (receipt === "consumed") return yield* consume(tx, message);
  if (receipt === "doubted") return advance(tx, message, "sent", { doubted: true });
  if (receipt !== "dropped") return advance(tx, message, receipt);
  const requeued = advance(tx, message, "dropped", { doubted: undefined, confirms: undefined });
  yield* tx.get("outbox", messageRow(message));
  if (requeued.state === "queued") enqueueMessage(tx, requeued);
  return requeued;
});
