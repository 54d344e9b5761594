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
    fault: "does not pass scans on",
    caughtBy: "refuses a change set whose scan now gives other keys",
    change: (store) => ({ commit: (changes) => store.commit(changes) }),
  },
  {
    fault: "compares a scan's keys in any order",
    caughtBy: "refuses a change set whose scan now gives its keys in another order",
    change: (store) => {
      const reordered = (check) =>
        Effect.map(store.scan(check.collection, check.index, check.scan), (found) => {
          const keys = found.map(({ key }) => key);
          return String(keys.toSorted()) === String(check.keys.toSorted()) ? { ...check, keys } : check;
        });
      return {
        commit: (changes, scans = []) =>
          Effect.flatMap(Effect.forEach(scans, reordered), (checks) => store.commit(changes, checks)),
      };
    },
  },
  {
    fault: "checks scans after its own writes",
    caughtBy: "stores a change set whose scan stands, whatever it writes itself or lies beyond the limit",
    change: (store) => ({ commit: (changes, scans) => Effect.andThen(store.commit(changes), store.commit([], scans)) }),
  },
  ...[
    "lets one of several racing writers fill a scan that each found empty",
    "lets one of two racing writers take a record out of a scan that both made",
  ].map((caughtBy) => ({
    fault: "checks a batch's scans before any of its writes",
    caughtBy,
    change: (store) => ({
      commit: (changes, scans) =>
        store.commit([], scans).pipe(Effect.andThen(Effect.sleep(1)), Effect.andThen(store.commit(changes))),
    }),
  })),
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
