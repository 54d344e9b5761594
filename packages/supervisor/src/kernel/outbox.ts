/** Work for the outside world is a row, committed with its cause. Its key names its lane, and its kind does the work. */
import type { CommandResult } from "@runwarden/protocol/internal";
import type * as Effect from "effect/Effect";
import type { OutboxRow, OutboxWork } from "../ports/documents.ts";
import type { Step, Tx } from "./transaction.ts";

export const laneOf = (key: string): string => key.slice(0, key.indexOf("/"));

export const newRow = (id: string, work: OutboxWork, now: number, dueAt: number = now): OutboxRow => ({
  id,
  lane: laneOf(id),
  work,
  createdAt: now,
  dueAt,
  attempts: 0,
});

/** It replaces any row with that key. */
export const putRow = (tx: Tx, id: string, work: OutboxWork, dueAt?: number): void =>
  tx.put("outbox", id, newRow(id, work, tx.now, dueAt));

export interface Result {
  /** `retry` says that nothing happened; `unknown`, that something may have, so the row is reconciled next. */
  readonly outcome: CommandResult["outcome"];
  readonly why?: string | undefined;
  /** Instead of the usual backoff. */
  readonly afterMs?: number | undefined;
  /** What else to write, in the transaction that records the result. */
  readonly settle?: (tx: Tx) => Step<unknown>;
}

/** A row that is sent straight after the one before it, if that one is done. */
export interface Follower {
  readonly io: Effect.Effect<Result>;
  /** What stands for its result if it is not sent after all. */
  readonly unsent: Result;
}

export interface Send {
  readonly action: "send";
  /** Kept with the attempt, for whoever has to reconcile it. */
  readonly target?: string | undefined;
  readonly io: Effect.Effect<Result>;
  /** Plans a row further back in the lane on the same facts. Undefined if it needs a look of its own. */
  readonly follow?: (row: OutboxRow) => Step<Follower | undefined>;
}

export type Plan =
  | Send
  /** Nothing can be tried until something changes. Without `why`, it is another hub's to try. */
  | { readonly action: "wait"; readonly why?: string }
  /** The work is no longer wanted. */
  | { readonly action: "discard" };

/** Both run inside the transaction that records the attempt; a plan's `io` runs only after that is durable. */
export interface Kind<Work> {
  readonly attempt: (tx: Tx, work: Work, row: OutboxRow) => Step<Plan>;
  /** Finds out what became of an attempt. It never repeats one that is not safe to repeat. */
  readonly reconcile: (tx: Tx, work: Work, row: OutboxRow) => Step<Plan>;
  /** True when the other side deduplicates, so a hub may take over an attempt from one that is still alive. */
  readonly fenced: boolean;
}
