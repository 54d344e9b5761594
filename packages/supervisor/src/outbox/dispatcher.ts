/** The one dispatcher: a worker for each lane that has rows, which records an attempt before it sends. */
import { retryDelayMs } from "@runwarden/delivery-resilience/plain";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import { Instance } from "../instance.ts";
import { isHubLive } from "../runners/lease.ts";
import type { OutboxRow, OutboxWork } from "../store/documents.ts";
import { forEachRecord, type Step, type Tx, transact, type UseCase } from "../store/transaction.ts";
import type { Kind, Plan, Result } from "./kind.ts";

type WorkOf = { readonly [Work in OutboxWork as Work["kind"]]: Work };
export type Kinds = { readonly [K in keyof WorkOf]: Kind<WorkOf[K]> };

export interface Dispatcher {
  /** `hurry` skips the backoff of the lane's first row, because what held it has changed. */
  readonly wake: (lane: string, hurry?: boolean) => void;
  readonly wakeAll: UseCase<void>;
  /** Hurries the lanes that wait for a runner, when one has connected. */
  readonly wakeWaiting: () => void;
}

/** How long a lane's worker rests before its next step. */
type Pause = number | "empty" | "waiting";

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

const begin = (kinds: Kinds, id: string): UseCase<{ readonly plan: Plan; readonly attempt?: OutboxRow["attempt"] }> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const row = yield* tx.get("outbox", id);
      const plan: Plan = row ? yield* planRow(kinds, row.work.kind, row.work, tx, row) : { action: "drop" };
      if (!row || plan.action === "drop") {
        tx.delete("outbox", id);
      } else if (plan.action === "send") {
        const attempt = { hub: tx.hub.id, at: tx.now, target: row.attempt?.target ?? plan.target };
        tx.put("outbox", id, { ...row, attempt, attempts: row.attempts + 1 });
        return { plan, attempt };
      } else if (plan.why !== undefined && plan.why !== row.why) {
        tx.put("outbox", id, { ...row, why: plan.why });
      }
      return { plan };
    }),
  );

const finish = (id: string, attempt: OutboxRow["attempt"], result: Result): UseCase<void> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const row = yield* tx.get("outbox", id);
      // A receipt, a person or another hub may have taken the row meanwhile, and knows better.
      if (row && (row.attempt?.hub !== attempt?.hub || row.attempt?.at !== attempt?.at)) return;
      if (row && (result.outcome === "retry" || result.outcome === "unknown")) {
        tx.put("outbox", id, {
          ...row,
          attempt: result.outcome === "unknown" ? row.attempt : undefined,
          dueAt: tx.now + (result.afterMs ?? retryDelayMs(row.attempts, tx.hub.settings.delivery)),
          why: result.why,
        });
      } else tx.delete("outbox", id);
      if (result.settle) yield* result.settle(tx);
    }),
  );

const step = (kinds: Kinds, lane: string, hurry: boolean): UseCase<Pause> =>
  Effect.gen(function* () {
    const { store } = yield* Instance;
    const [head] = yield* store.scan("outbox", "byLane", { match: lane, limit: 1 });
    if (!head) return "empty";
    const early = head.document.dueAt - (yield* store.now);
    if (early > 0 && !hurry) return early;
    const { plan, attempt } = yield* begin(kinds, head.key);
    if (plan.action === "wait") return "waiting";
    if (plan.action === "send") yield* finish(head.key, attempt, yield* plan.io);
    return 0;
  });

const afterFaultMs = 1_000;

export const makeDispatcher = (kinds: Kinds): Effect.Effect<Dispatcher, never, Instance | Scope.Scope> =>
  Effect.gen(function* () {
    const fork = yield* FiberSet.makeRuntime<Instance>();
    const workers = new Map<string, { readonly woken: Latch.Latch; hurry: boolean }>();
    const waiting = new Set<string>();

    const work = Effect.fnUntraced(function* (lane: string, worker: { woken: Latch.Latch; hurry: boolean }) {
      for (;;) {
        const { hurry } = worker;
        worker.hurry = false;
        worker.woken.closeUnsafe();
        waiting.delete(lane);
        const pause = yield* Effect.catchCause(step(kinds, lane, hurry), (cause) =>
          Effect.as(Effect.logWarning(`The outbox could not work on ${lane}`, cause), afterFaultMs),
        );
        if (pause === 0 || worker.woken.isOpen()) continue;
        if (pause === "waiting") waiting.add(lane);
        if (typeof pause !== "number") return workers.delete(lane);
        yield* Effect.timeoutOption(worker.woken.await, pause);
      }
    });

    const wake = (lane: string, hurry = false): void => {
      const known = workers.get(lane);
      if (known) {
        known.hurry ||= hurry;
        known.woken.openUnsafe();
        return;
      }
      const worker = { woken: Latch.makeUnsafe(), hurry };
      workers.set(lane, worker);
      fork(work(lane, worker));
    };

    return {
      wake,
      wakeAll: forEachRecord("outbox", "all", ({ document }) => Effect.sync(() => wake(document.lane))),
      wakeWaiting: () => {
        // A worker in the middle of a step may be about to wait for the runner that has just come.
        for (const worker of workers.values()) worker.woken.openUnsafe();
        for (const lane of [...waiting]) wake(lane, true);
      },
    };
  });
