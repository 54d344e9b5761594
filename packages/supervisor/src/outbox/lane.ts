/** One step of one lane: record the attempts, send, and record the results. */

import * as Effect from "effect/Effect";
import type { Failure } from "../failures.ts";
import { Instance } from "../instance.ts";
import type { StoreError } from "../ports/store.ts";
import { isHubLive } from "../runners/lease.ts";
import type { OutboxRow, OutboxWork } from "../store/documents.ts";
import { type Step, type Steps, type Tx, transact } from "../store/transaction.ts";
import { retryDelayMs } from "./backoff.ts";
import type { Follower, Kind, Plan, Result } from "./kind.ts";

type WorkOf = { readonly [Work in OutboxWork as Work["kind"]]: Work };
export type Kinds = { readonly [K in keyof WorkOf]: Kind<WorkOf[K]> };

/** How long a lane's worker rests before its next step. */
export type Pause = number | "empty" | "waiting";

interface Attempt extends Pick<Follower, "io"> {
  /** As it was stored with the attempt. */
  readonly row: OutboxRow;
  readonly unsent?: Result;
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

const begin = Effect.fnUntraced(function* (
  tx: Tx,
  kinds: Kinds,
  head: string,
  behind: ReadonlyArray<{ readonly key: string }>,
): Steps<ReadonlyArray<Attempt> | "waiting"> {
  const row = yield* tx.get("outbox", head);
  const plan: Plan = row ? yield* planRow(kinds, row.work.kind, row.work, tx, row) : { action: "drop" };
  if (!row || plan.action === "drop") {
    tx.delete("outbox", head);
    return [];
  }
  if (plan.action === "wait") {
    if (plan.why !== undefined && plan.why !== row.why) tx.put("outbox", head, { ...row, why: plan.why });
    return "waiting";
  }
  const attempts: Array<Attempt> = [{ row: recordAttempt(tx, row, plan.target), io: plan.io }];
  // A row that was held once may well be again, and those behind it would be written twice for nothing.
  if (!plan.follow || row.attempts > 0) return attempts;
  for (const { key } of behind) {
    const next = yield* tx.get("outbox", key);
    const follower = next && !next.attempt && next.dueAt <= tx.now && (yield* plan.follow(next));
    if (!follower) break;
    attempts.push({ ...follower, row: recordAttempt(tx, next, plan.target) });
  }
  return attempts;
});

const isOurs = (row: OutboxRow | undefined, attempt: OutboxRow["attempt"]): boolean =>
  row?.attempt?.hub === attempt?.hub && row?.attempt?.at === attempt?.at;

const finish = Effect.fnUntraced(function* (
  tx: Tx,
  { row: { id, attempt }, unsent }: Attempt,
  answer: Result | undefined,
): Steps<void> {
  const row = yield* tx.get("outbox", id);
  // A receipt, a person or another hub may have taken the row meanwhile, and knows better.
  if (row && !isOurs(row, attempt)) return;
  if (row && !answer) tx.put("outbox", id, { ...row, attempt: undefined, attempts: row.attempts - 1 });
  else if (row && (answer?.outcome === "retry" || answer?.outcome === "unknown")) {
    tx.put("outbox", id, {
      ...row,
      attempt: answer.outcome === "unknown" ? row.attempt : undefined,
      dueAt: tx.now + (answer.afterMs ?? retryDelayMs(row.attempts, tx.hub.settings.timings)),
      why: answer.why,
    });
  } else tx.delete("outbox", id);
  const settle = answer ? answer.settle : row && unsent?.settle;
  if (settle) yield* settle(tx);
});

/** Rows share their two transactions, and are still sent one by one: none is sent until the one before it is done. */
export const step = Effect.fnUntraced(function* (
  kinds: Kinds,
  lane: string,
  hurry: boolean,
): Effect.fn.Return<Pause, Failure | StoreError, Instance> {
  const { store } = yield* Instance;
  const [head, ...behind] = yield* store.scan("outbox", "byLane", { match: lane, limit: mostAtOnce });
  if (!head) return "empty";
  const began = yield* store.now;
  if (head.document.dueAt > began && !hurry) return head.document.dueAt - began;
  const attempts = yield* transact((tx) => begin(tx, kinds, head.key, behind));
  if (attempts === "waiting") return attempts;
  const answers: Array<Result> = [];
  for (const { row, io } of attempts) {
    // A person may have dropped it while those before it were sent.
    if (answers.length > 0 && !isOurs((yield* store.get("outbox", row.id))?.document, row.attempt)) break;
    const answer = yield* io;
    answers.push(answer);
    if (answer.outcome !== "done" || (yield* store.now) - began > plansHoldMs) break;
  }
  yield* transact((tx) => Effect.forEach(attempts, (one, at) => finish(tx, one, answers[at]), { discard: true }));
  return 0;
});
