/** One step of one lane: record the attempts, send, and record the results. */
import { backoffMs } from "@runwarden/delivery-resilience/plain";
import * as Effect from "effect/Effect";
import type { OutboxRow, OutboxWork } from "../ports/documents.ts";
import type { Failure } from "../ports/failures.ts";
import type { StoreError } from "../ports/store.ts";
import { ThisHub } from "./hub.ts";
import { isHubLive } from "./leases.ts";
import type { Follower, Kind, Plan, Result } from "./outbox.ts";
import { type Step, type Steps, type Tx, transact } from "./transaction.ts";

type WorkOf = { readonly [Work in OutboxWork as Work["kind"]]: Work };
export type Kinds = { readonly [K in keyof WorkOf]: Kind<WorkOf[K]> };

/** How long a lane's worker rests before its next step. */
export type Pause = number | "empty" | "waiting";

interface Attempt extends Pick<Follower, "io"> {
  /** As it was stored with the attempt. */
  readonly row: OutboxRow;
  readonly unsent?: Result;
}

/** Rows whose attempts are on record, and when they were planned. */
export interface Batch {
  readonly attempts: ReadonlyArray<Attempt>;
  readonly plannedAt: number;
}

/** Bounds how many rows a crash can leave to be reconciled. */
const mostAtOnce = 8;
/** A row that has not been sent by then is planned again, since the facts may have changed. */
const plansHoldMs = 1_000;

const planRow = <K extends keyof WorkOf>(
  kinds: Kinds,
  name: K,
  work: WorkOf[K],
  tx: Tx,
  row: OutboxRow,
): Step<Plan> => {
  const kind: Kind<WorkOf[K]> = kinds[name];
  if (!row.attempt) return kind.attempt(tx, work, row);
  if (kind.fenced || row.attempt.hub === tx.hub.id) return kind.reconcile(tx, work, row);
  return Effect.flatMap(isHubLive(tx, row.attempt.hub), (live) =>
    live ? Effect.succeed<Plan>({ action: "wait" }) : kind.reconcile(tx, work, row),
  );
};

const recordAttempt = (tx: Tx, row: OutboxRow, target: string | undefined): OutboxRow => {
  const attempt = { hub: tx.hub.id, at: tx.now, target: row.attempt?.target ?? target };
  const tried = { ...row, attempt, attempts: row.attempts + 1 };
  tx.put("outbox", row.id, tried);
  return tried;
};

/** Plans the head of a lane, and those behind it that can follow on the same facts. */
export const planBatch = Effect.fnUntraced(function* (
  tx: Tx,
  kinds: Kinds,
  head: string,
  behind: ReadonlyArray<{ readonly key: string }>,
): Steps<Batch | "waiting"> {
  const attempts: Array<Attempt> = [];
  const batch = { attempts, plannedAt: tx.now };
  const row = yield* tx.get("outbox", head);
  const plan = row && (yield* planRow(kinds, row.work.kind, row.work, tx, row));
  if (!row || !plan || plan.action === "discard") {
    tx.delete("outbox", head);
    return batch;
  }
  if (plan.action === "wait") {
    if (plan.why !== undefined && plan.why !== row.why) tx.put("outbox", head, { ...row, why: plan.why });
    return "waiting";
  }
  attempts.push({ row: recordAttempt(tx, row, plan.target), io: plan.io });
  // A row that was held once may well be again, and those behind it would be written twice for nothing.
  if (!plan.follow || row.attempts > 0) return batch;
  for (const { key } of behind) {
    const next = yield* tx.get("outbox", key);
    const follower = next && !next.attempt && next.dueAt <= tx.now && (yield* plan.follow(next));
    if (!follower) break;
    attempts.push({ ...follower, row: recordAttempt(tx, next, plan.target) });
  }
  return batch;
});

const isOurs = (row: OutboxRow | undefined, attempt: OutboxRow["attempt"]): boolean =>
  row?.attempt?.hub === attempt?.hub && row?.attempt?.at === attempt?.at;

/** The row as a result leaves it. With no result, it was not sent after all. */
const rowAfter = (tx: Tx, row: OutboxRow, result: Result | undefined): OutboxRow | undefined => {
  if (!result) return { ...row, attempt: undefined, attempts: row.attempts - 1 };
  if (result.outcome === "done" || result.outcome === "refused") return undefined;
  const { retryBaseMs: firstMs, retryMaxMs: longestMs } = tx.hub.settings.timings;
  const dueAt = tx.now + (result.afterMs ?? backoffMs(row.attempts, { firstMs, longestMs }));
  return { ...row, attempt: result.outcome === "unknown" ? row.attempt : undefined, dueAt, why: result.why };
};

/** Resolves to whether the row is still in its lane. */
const recordResult = Effect.fnUntraced(function* (
  tx: Tx,
  { row: { id, attempt }, unsent }: Attempt,
  result: Result | undefined,
): Steps<boolean> {
  const row = yield* tx.get("outbox", id);
  // A receipt, a person or another hub may have taken the row meanwhile, and knows better.
  if (row && !isOurs(row, attempt)) return true;
  const left = row && rowAfter(tx, row, result);
  if (left) tx.put("outbox", id, left);
  else tx.delete("outbox", id);
  const settle = result ? result.settle : row && unsent?.settle;
  if (settle) yield* settle(tx);
  return (yield* tx.get("outbox", id)) !== undefined;
});

/**
 * Rows share their two transactions, and are still sent one by one: none is sent until the one before it is done.
 * Resolves to whether any of them is still in the lane.
 */
export const sendBatch = Effect.fnUntraced(function* ({
  attempts,
  plannedAt,
}: Batch): Effect.fn.Return<boolean, Failure | StoreError, ThisHub> {
  const { store } = yield* ThisHub;
  const results: Array<Result> = [];
  for (const { row, io } of attempts) {
    // A person may have given it up while those before it were sent.
    if (results.length > 0 && !isOurs((yield* store.get("outbox", row.id))?.document, row.attempt)) break;
    const result = yield* io;
    results.push(result);
    if (result.outcome !== "done" || (yield* store.now) - plannedAt > plansHoldMs) break;
  }
  const left = yield* transact((tx) => Effect.forEach(attempts, (one, at) => recordResult(tx, one, results[at])));
  return left.includes(true);
});

export const stepLane = Effect.fnUntraced(function* (
  kinds: Kinds,
  lane: string,
  hurry: boolean,
): Effect.fn.Return<Pause, Failure | StoreError, ThisHub> {
  const { store } = yield* ThisHub;
  const [head, ...behind] = yield* store.scan("outbox", "byLane", { match: lane, limit: mostAtOnce });
  if (!head) return "empty";
  const now = yield* store.now;
  if (head.document.dueAt > now && !hurry) return head.document.dueAt - now;
  const given = { collection: "outbox", record: head } as const;
  const batch = yield* transact((tx) => planBatch(tx, kinds, head.key, behind), { given });
  if (batch === "waiting") return batch;
  yield* sendBatch(batch);
  return 0;
});
