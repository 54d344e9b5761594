import type { Changed, Store } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Queue from "effect/Queue";
import { append, type Clauses, check, outcome, put, remove, same, versionOf } from "./clause.ts";

/** Gives a function that waits to hear of a key, and returns the other keys that were heard of first. */
const listen = Effect.fnUntraced(function* (store: Store["Service"]) {
  const heard = yield* Queue.unbounded<Changed>();
  yield* store.watch((changed) => Queue.offerAllUnsafe(heard, changed));
  return Effect.fnUntraced(function* (awaited: string) {
    const others: Array<string> = [];
    for (;;) {
      const { collection, key = awaited } = yield* Queue.take(heard);
      if (collection !== "feedback") continue;
      if (key === awaited) return others;
      others.push(key);
    }
  });
});

export const watchClauses: Clauses = {
  *"tells each watcher of a put and of a delete, once it can be read"(store) {
    const watchers = [yield* listen(store), yield* listen(store)];
    const writing = yield* Effect.forkChild(store.commit([put("a\0", 0)]));
    for (const hear of watchers) yield* hear("a\0");
    const version = yield* versionOf(store, "a\0");
    same("the record can be read", version > 0, true);
    yield* Fiber.join(writing);
    yield* store.commit([remove("a\0", version)]);
    for (const hear of watchers) yield* hear("a\0");
  },

  *"tells nothing of appends, checks and refused change sets"(store) {
    const hear = yield* listen(store);
    yield* store.commit([append("a"), check("b", 0)]);
    yield* outcome(store.commit([put("c", 0), check("a", 0)]));
    yield* store.commit([put("last", 0)]);
    same("what was told", yield* hear("last"), []);
  },

  *"stops telling a watcher whose scope has closed"(store) {
    let calls = 0;
    yield* Effect.scoped(store.watch(() => calls++));
    const hear = yield* listen(store);
    yield* store.commit([put("a", 0)]);
    yield* hear("a");
    same("calls", calls, 0);
  },

  *"tells the time in epoch milliseconds"(store) {
    const [now, here] = [yield* store.now, yield* Clock.currentTimeMillis];
    same(`${now} is within a day of ${here}`, Math.abs(now - here) < 86_400_000, true);
  },
};
