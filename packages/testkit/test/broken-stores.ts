/** The in-memory store with one fault each, and the check that must catch it. */
import { Store } from "@runwarden/supervisor";
import { MemoryStore } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

const withVersions = (store, changes, versionOf) =>
  Effect.forEach(changes, (change) =>
    Effect.map(store.get(change.collection, change.key), (now) => ({ ...change, version: versionOf(change, now) })),
  );

const faults = [
  {
    fault: "does not recheck versions, so that a sweep overwrites an ending",
    caughtBy: "refuses a put, delete or check of a record that changed since it was read",
    change: (store) => ({
      commit: (changes) =>
        Effect.flatMap(
          withVersions(store, changes, (_, now) => now?.version ?? 0),
          store.commit,
        ),
    }),
  },
  {
    fault: "acknowledges before it writes",
    caughtBy: "shows a write as soon as it is acknowledged",
    change: (store) => ({ commit: (changes) => Effect.asVoid(Effect.forkDetach(store.commit(changes))) }),
  },
  {
    fault: "applies part of a change set",
    caughtBy: "applies all of a change set or none",
    change: (store) => ({ commit: (changes) => Effect.forEach(changes, (change) => store.commit([change])) }),
  },
  {
    fault: "fails a whole batch for one conflict",
    caughtBy: "stores the neighbours of a change set that conflicts",
    change: (store) => {
      let batch: { all: unknown[]; written: Promise<unknown> } | undefined;
      return {
        commit: Effect.fnUntraced(function* (changes) {
          if (batch === undefined) {
            const all = [];
            const written = Promise.resolve().then(() => {
              batch = undefined;
              return Effect.runSyncExit(store.commit(all));
            });
            batch = { all, written };
          }
          const { all, written } = batch;
          all.push(...changes);
          yield* yield* Effect.promise(() => written);
        }),
      };
    },
  },
  {
    fault: "counts versions from 1 again after a delete",
    caughtBy: "never repeats a version for a key, even after a delete",
    change: (store) => {
      const counted = (stored) => stored && { ...stored, version: stored.version - stored.position + 1 };
      return {
        get: (collection, key) => Effect.map(store.get(collection, key), counted),
        commit: (changes) =>
          Effect.flatMap(
            withVersions(store, changes, ({ version }, now) => version && version + now.position - 1),
            store.commit,
          ),
      };
    },
  },
  {
    fault: "ignores checks",
    caughtBy: "refuses one of two change sets that each write what the other checked",
    change: (store) => ({ commit: (changes) => store.commit(changes.filter(({ op }) => op !== "check")) }),
  },
  {
    fault: "rounds times",
    caughtBy: "orders by a time that may be fractional, and then by position",
    change: (store) => ({
      scan: (collection, index, scan) =>
        store.scan(collection, index, { ...scan, upTo: scan?.upTo && Math.round(scan.upTo) }),
    }),
  },
];

export const brokenStores = faults.map(({ change, ...named }) => ({
  ...named,
  layer: Layer.effect(
    Store,
    Effect.map(MemoryStore.make(), (store) => ({ ...store, ...change(store) })),
  ),
}));
