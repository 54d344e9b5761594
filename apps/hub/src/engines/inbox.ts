/** Messages for a function that is under way. They stay in the store until it asks for the next. */
import type { Letter } from "@runwarden/protocol/internal";
import type { Failure, Supervisor } from "@runwarden/supervisor";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as FiberSet from "effect/FiberSet";
import * as Latch from "effect/Latch";
import * as Predicate from "effect/Predicate";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";

/** It ends when `over` aborts. */
export type OpenInbox = (run: string, over: AbortSignal) => AsyncIterable<Letter>;

const retryMs = 500;

/** A tracked run is not found until its first event is stored. */
const patiently = <A>(work: Effect.Effect<A, Failure>): Effect.Effect<A, Failure> =>
  Effect.retry(work, {
    while: ({ code }) => code === "unavailable" || code === "not-found",
    schedule: Schedule.spaced(retryMs),
  });

export const makeInboxes = Effect.fnUntraced(function* ({
  hosted,
  watch,
}: Supervisor["Service"]): Effect.fn.Return<OpenInbox, never, Scope.Scope> {
  const runToExit = Effect.runPromiseExitWith(yield* Effect.context<never>());
  const fork = yield* FiberSet.makeRuntime<never>();
  /** With the agent that each waits for. */
  const waiting = new Map<Latch.Latch, string | undefined>();

  const wake = (agents?: ReadonlySet<string>): void => {
    for (const [latch, agent = ""] of waiting) if (agents?.has(agent) ?? true) latch.openUnsafe();
  };

  // Whichever takes fewer reads: every inbox looks, or the changed messages say which need to.
  yield* watch((changed) => {
    const keys = changed.filter(({ collection }) => collection === "messages").map(({ key }) => key);
    if (keys.length === 0) return;
    if (keys.length >= waiting.size || !keys.every(Predicate.isString)) wake();
    else fork(Effect.match(hosted.recipientsOf(keys), { onSuccess: wake, onFailure: () => wake() }));
  });

  /** A cancel during the write must not lose a message that is then on record as read, so `taken` has it at once. */
  const takeNext = Effect.fnUntraced(function* (run: string, changed: Latch.Latch, taken: Array<Letter>) {
    const keep = (letter: Letter | undefined): unknown => letter && taken.push(letter);
    for (;;) {
      changed.closeUnsafe();
      const id = yield* patiently(hosted.nextMessage(run));
      if (id !== undefined) yield* patiently(Effect.uninterruptible(Effect.map(hosted.takeMessage(run, id), keep)));
      if (taken.length > 0) return;
      yield* changed.await;
    }
  });

  return (run, over) => {
    // Two loops over one inbox take turns, or each could be given the same message.
    const oneReader = Semaphore.makeUnsafe(1);
    return {
      async *[Symbol.asyncIterator]() {
        const changed = Latch.makeUnsafe();
        let opening = patiently(hosted.openInbox(run));
        while (!over.aborted) {
          const taken: Array<Letter> = [];
          const next = Effect.flatMap(opening, (agent) => {
            opening = Effect.succeed(agent);
            waiting.set(changed, agent);
            return takeNext(run, changed, taken);
          });
          const exit = await runToExit(oneReader.withPermit(next), { signal: over });
          waiting.delete(changed);
          yield* taken;
          if (Exit.isFailure(exit) && !over.aborted) throw Cause.squash(exit.cause);
        }
      },
    };
  };
});
