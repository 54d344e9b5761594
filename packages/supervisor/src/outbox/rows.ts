/** Putting work in the outbox. A row is committed with its cause, and its key names its lane. */
import * as Effect from "effect/Effect";
import type { Order, OutboxWork } from "../store/documents.ts";
import type { Step, Tx } from "../store/transaction.ts";

export const laneOf = (key: string): string => key.slice(0, key.indexOf("/"));

export const inboxLane = (agent: string): string => `inbox:${agent}`;

export const messageRow = (message: { readonly to: string; readonly id: string }): string =>
  `${inboxLane(message.to)}/${message.id}`;

/** Each kind of order has a lane of its own, so a start that is held cannot hold up its cancel. */
export const orderRow = (run: string, type: Order["type"], name = ""): string => `${type}:${run}/${name}`;

/** Replaces a row that was read in this transaction; any other must be absent. */
export const putRow = (tx: Tx, id: string, work: OutboxWork, dueAt: number = tx.now): void =>
  tx.put("outbox", id, { id, lane: laneOf(id), work, createdAt: tx.now, dueAt, attempts: 0 });

export const removeRow = (tx: Tx, id: string): Step<void> =>
  Effect.map(tx.get("outbox", id), () => tx.delete("outbox", id));

/** The same order, while it waits, is not queued twice. */
export const enqueueOrder = (tx: Tx, runner: string, command: Order): Step<void> => {
  const id = orderRow(command.run, command.type, command.type === "answer" ? command.question : "");
  return Effect.map(tx.get("outbox", id), (row) => {
    if (!row) putRow(tx, id, { kind: "command", runner, command });
  });
};
