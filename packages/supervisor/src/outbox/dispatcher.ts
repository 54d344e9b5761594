/** The one dispatcher: a worker for each lane that has rows. */
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import type { Instance } from "../instance.ts";
import { forEachRecord, type UseCase } from "../store/transaction.ts";
import { type Kinds, step } from "./lane.ts";

export interface Dispatcher {
  /** `hurry` skips the backoff of the lane's first row, because what held it has changed. */
  readonly wake: (lane: string, hurry?: boolean) => void;
  readonly wakeAll: UseCase<void>;
  /** Hurries the lanes that wait for a runner, when one has connected. */
  readonly wakeWaiting: () => void;
}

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
