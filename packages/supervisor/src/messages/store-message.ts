import { messageRow, putRow } from "../outbox/rows.ts";
import type { Agent, Message } from "../store/documents.ts";
import type { Tx } from "../store/transaction.ts";

export const enqueueMessage = (tx: Tx, message: Message): void =>
  putRow(tx, messageRow(message), { kind: "message", message: message.id, agent: message.to });

/** An agent that needs no runner collects its own messages, so they get no outbox row. */
export const storeMessage = (
  tx: Tx,
  to: Agent,
  draft: Pick<Message, "id" | "text" | "from" | "strict" | "run" | "outcomeOf">,
  expiresInMs: number = tx.hub.settings.timings.messageExpiryMs,
): Message => {
  const message: Message = {
    ...draft,
    to: to.name,
    state: "queued",
    queuedAt: tx.now,
    stateAt: tx.now,
    expiresAt: tx.now + expiresInMs,
    round: 0,
    attempts: [],
  };
  tx.put("messages", message.id, message);
  if (to.runners.length > 0) enqueueMessage(tx, message);
  return message;
};
