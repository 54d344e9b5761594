/** The one dispatcher: a worker for each lane that has rows. */
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as FiberSet from "effect/FiberSet";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import type { ThisHub } from "./hub.ts";
import { type Batch, type Kinds, type Pause, planBatch, sendBatch, stepLane } from "./lane.ts";
import { laneOf } from "./outbox.ts";
import { forEachRecord } from "./records.ts";
import { type Step, type Steps, type Tx, transact, type UseCase } from "./transaction.ts";

/** What a transaction gives its caller, and the key of the outbox row that it made, if it made one. */
export interface Queued<A> {
  readonly reply: A;
  readonly row?: string | undefined;
}

export class Dispatcher extends Context.Service<
  Dispatcher,
  {
    /**
     * As `transact`. If the new row's lane is idle, its attempt is recorded in the same commit and it is sent from
     * memory, so that it costs two commits and is never scanned for.
     */
    readonly transactAndSend: <A>(body: (tx: Tx) => Step<Queued<A>>) => UseCase<A>;
    readonly rowChanged: (key: string) => void;
    /** Skips the backoff of the lane's first row, because what held it has changed. */
    readonly hurry: (lane: string) => void;
    readonly wakeAll: UseCase<void>;
    /** Resolves when no lane has a worker. */
    readonly idle: Effect.Effect<void>;
    /** Hurries the lanes that wait for a runner, when one has connected. */
    readonly wakeWaiting: () => void;
  }
>()("@runwarden/supervisor/Dispatcher") {}

interface Worker {
  readonly lane: string;
  readonly woken: Latch.Latch;
  hurry: boolean;
  /** Closed while the transaction that took the idle lane is under way. Later rows wait, and so keep their order. */
  readonly begun: Latch.Latch;
  /** The row that it sends from memory, and how many of the changes to it will be the worker's own. */
  inHand?: { readonly key: string; ownChanges: number } | undefined;
}

const afterFaultMs = 1_000;

/**
 * `beforeStep` lets a hub that has just woken account for the time that it missed, before anything is found expired.
 * With `wakeWithin`, a worker does not wait out a pause: it leaves, and asks for a `wakeAll` by then.
 */
export const makeDispatcher = Effect.fnUntraced(function* (
  kinds: Kinds,
  beforeStep: UseCase<void>,
  wakeWithin?: (ms: number) => Effect.Effect<void>,
): Effect.fn.Return<Dispatcher["Service"], never, ThisHub | Scope.Scope> {
  const fibers = yield* FiberSet.make();
  const fork = yield* FiberSet.runtime(fibers)<ThisHub>();
  const workers = new Map<string, Worker>();
  const waiting = new Set<string>();

  const surviving = (lane: string, step: UseCase<Pause>): Effect.Effect<Pause, never, ThisHub> =>
    Effect.catchCause(step, (cause) =>
      Effect.as(Effect.logWarning(`The outbox could not work on ${lane}`, cause), afterFaultMs),
    );

  const nextStep = (worker: Worker): UseCase<Pause> => {
    const { lane, hurry } = worker;
    worker.hurry = false;
    worker.woken.closeUnsafe();
    waiting.delete(lane);
    return Effect.andThen(beforeStep, stepLane(kinds, lane, hurry));
  };

  const work = Effect.fnUntraced(function* (worker: Worker, firstStep?: UseCase<Pause>) {
    for (let step = firstStep ?? nextStep(worker); ; step = nextStep(worker)) {
      const pause = yield* surviving(worker.lane, step);
      worker.inHand = undefined;
      if (pause === 0 || worker.woken.isOpen()) continue;
      if (pause === "waiting") waiting.add(worker.lane);
      if (typeof pause !== "number") return workers.delete(worker.lane);
      if (wakeWithin) {
        workers.delete(worker.lane);
        return yield* wakeWithin(pause);
      }
      yield* Effect.timeoutOption(worker.woken.await, pause);
    }
  });

  const hire = (lane: string, hurry: boolean): Worker => {
    const worker = { lane, hurry, woken: Latch.makeUnsafe(), begun: Latch.makeUnsafe(true) };
    workers.set(lane, worker);
    return worker;
  };

  const wake = (lane: string, hurry: boolean): void => {
    const worker = workers.get(lane);
    if (worker) {
      worker.hurry ||= hurry;
      worker.woken.openUnsafe();
    } else fork(work(hire(lane, hurry)));
  };

  const sendInHand = (batch: Batch | "waiting"): UseCase<Pause> =>
    batch === "waiting" ? Effect.succeed(batch) : Effect.map(sendBatch(batch), (left) => (left ? 0 : "empty"));

  const transactAndSend: Dispatcher["Service"]["transactAndSend"] = (body) =>
    Effect.suspend(() => {
      let own: Worker | undefined;
      const planAlone = Effect.fnUntraced(function* (tx: Tx, key: string): Steps<Batch | "waiting" | undefined> {
        const lane = laneOf(key);
        if (!own && !workers.has(lane) && !waiting.has(lane)) {
          own = hire(lane, false);
          own.begun.closeUnsafe();
        }
        if (!own) return yield* Effect.as(workers.get(lane)?.begun.await ?? Effect.void, undefined);
        const [head] = yield* tx.scan("outbox", "byLane", { match: lane, limit: 1 });
        own.inHand = { key, ownChanges: 2 };
        return head?.key === key && own.lane === lane ? yield* planBatch(tx, kinds, key, []) : undefined;
      });
      const committed = transact((tx) =>
        Effect.flatMap(body(tx), ({ reply, row }) =>
          Effect.map(row === undefined ? Effect.undefined : planAlone(tx, row), (batch) => ({ reply, batch })),
        ),
      );
      // After a failure the commit may still have been stored, so the worker then reads the lane like any other.
      const release = Effect.onExit(committed, (exit) =>
        Effect.sync(() => {
          const batch = Exit.isSuccess(exit) ? exit.value.batch : undefined;
          own?.begun.openUnsafe();
          if (own) fork(work(own, batch && sendInHand(batch)));
        }),
      );
      return Effect.map(release, ({ reply }) => reply);
    });

  return {
    transactAndSend,
    rowChanged: (key) => {
      const inHand = workers.get(laneOf(key))?.inHand;
      if (inHand?.key === key && inHand.ownChanges > 0) inHand.ownChanges -= 1;
      else wake(laneOf(key), false);
    },
    hurry: (lane) => wake(lane, true),
    wakeAll: forEachRecord("outbox", "all", ({ document }) => Effect.sync(() => wake(document.lane, false))),
    idle: FiberSet.awaitEmpty(fibers),
    wakeWaiting: () => {
      // A worker in the middle of a step may be about to wait for the runner that has just come.
      for (const worker of workers.values()) worker.woken.openUnsafe();
      for (const lane of [...waiting]) wake(lane, true);
    },
  };
});
