/** Gathers concurrent commits into batches, so that they share one wait for the disk. */
import { type Conflict, type Store, StoreError } from "@runwarden/supervisor";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Scheduler from "effect/Scheduler";
import type * as Scope from "effect/Scope";
import type { SqlError } from "effect/sql/SqlError";
import { type ChangeSet, encodeChangeSet } from "./change-set.ts";
import { type Database, failedTo } from "./database.ts";

interface Waiter {
  readonly set: ChangeSet;
  readonly resume: (outcome: Effect.Effect<void, Conflict | StoreError>) => void;
}

/** Bounds how long one transaction holds the event loop or the writers' lock. */
const mostSetsInBatch = 512;

/** Comes after every socket that is ready in this turn of the event loop, and before any timer would. */
const endOfTurn = Effect.callback<void>((resume) => {
  setImmediate(resume, Effect.void);
});

/** A change set that was handed over is written even if its caller is interrupted, or the scope closes. */
export const groupCommit = Effect.fnUntraced(function* (
  database: Pick<Database, "name" | "blamesRows">,
  write: (sets: ReadonlyArray<ChangeSet>) => Effect.Effect<ReadonlyArray<Conflict | undefined>, SqlError>,
): Effect.fn.Return<Store["Service"]["commit"], never, Scope.Scope> {
  // The writer gives way only between batches, so nobody sees a commit before the cache does.
  const runFork = Effect.runForkWith(
    yield* Effect.provideService(Effect.context<never>(), Scheduler.PreventSchedulerYield, true),
  );
  const waiting: Array<Waiter> = [];
  let writer: Fiber.Fiber<void> | undefined;
  let closed = false;

  const answer = (
    batch: ReadonlyArray<Waiter>,
    errorOf: (at: number) => Conflict | StoreError | undefined,
  ): Effect.Effect<void> =>
    Effect.sync(() => {
      for (const [at, { resume }] of batch.entries()) {
        const error = errorOf(at);
        resume(error === undefined ? Effect.void : Effect.fail(error));
      }
    });

  /** When a row may be to blame, each half is tried alone, so that only its own change set fails. */
  const flush = (batch: ReadonlyArray<Waiter>): Effect.Effect<void> =>
    write(batch.map(({ set }) => set)).pipe(
      Effect.matchEffect({
        onSuccess: (conflicts) => answer(batch, (at) => conflicts[at]),
        onFailure: (cause) => {
          if (batch.length > 1 && database.blamesRows(cause)) {
            const half = Math.floor(batch.length / 2);
            return Effect.andThen(flush(batch.slice(0, half)), () => flush(batch.slice(half)));
          }
          const error = failedTo(`write to ${database.name}`)(cause);
          return answer(batch, () => error);
        },
      }),
      Effect.catchCause((cause) => {
        const error = new StoreError({ message: `Could not write to ${database.name}: ${Cause.squash(cause)}` });
        return answer(batch, () => error);
      }),
    );

  const drain = Effect.gen(function* () {
    while (waiting.length > 0) {
      yield* endOfTurn;
      yield* flush(waiting.splice(0, mostSetsInBatch));
    }
    writer = undefined;
  });

  yield* Effect.addFinalizer(() => {
    closed = true;
    return writer === undefined ? Effect.void : Fiber.await(writer);
  });

  return (changes, scans = []) =>
    Effect.callback((resume) => {
      if (closed) return resume(Effect.fail(new StoreError({ message: `${database.name} has been closed.` })));
      if (changes.length === 0 && scans.length === 0) return resume(Effect.void);
      try {
        waiting.push({ set: encodeChangeSet(changes, scans), resume });
      } catch (cause) {
        return resume(Effect.fail(new StoreError({ message: `The change set cannot be stored: ${cause}`, cause })));
      }
      writer ??= runFork(drain);
    });
});
