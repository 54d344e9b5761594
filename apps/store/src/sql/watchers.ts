import type { Changed, Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";

export interface Watchers {
  readonly watch: Store["Service"]["watch"];
  readonly tell: (changed: ReadonlyArray<Changed>) => Effect.Effect<void>;
}

/** A listener that throws is logged, and fails neither the commit nor another listener. */
export const makeWatchers = (): Watchers => {
  const listeners = new Set<Watchers["tell"]>();
  return {
    watch: Effect.fnUntraced(function* (listener) {
      const guarded: Watchers["tell"] = (changed) =>
        Effect.sync(() => listener(changed)).pipe(
          Effect.catchCause((cause) => Effect.logError("A store listener threw", cause)),
        );
      yield* Effect.addFinalizer(() => Effect.sync(() => listeners.delete(guarded)));
      listeners.add(guarded);
    }, Effect.uninterruptible),
    tell: (changed) =>
      changed.length === 0 ? Effect.void : Effect.forEach(listeners, (tell) => tell(changed), { discard: true }),
  };
};
