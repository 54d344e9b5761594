import { Store } from "@runwarden/supervisor";
import { MemoryStore, register, storeContract } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, it } from "vitest";

describe("the in-memory store", () => {
  register(it, storeContract(MemoryStore.layer()));

  it("takes its time from Clock, and can be shared between hubs", async () => {
    const store = Effect.runSync(MemoryStore.make({ exclusive: false }));
    const now = Effect.andThen(TestClock.setTime(1234), store.now).pipe(Effect.provide(TestClock.layer()));
    expect(await Effect.runPromise(now)).toBe(1234);
    expect(store.exclusive).toBe(false);
    expect(Effect.runSync(MemoryStore.make()).exclusive).toBe(true);
  });
});

const withVersions = (store, changes, versionOf) =>
  Effect.forEach(changes, (change) =>
    Effect.map(store.get(change.collection, change.key), (now) => ({ ...change, version: versionOf(change, now) })),
  );

const broken = [
  {
    fault: "does not recheck versions",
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

it.each(broken)("the contract catches a store that $fault", async ({ change, caughtBy }) => {
  const layer = Layer.effect(
    Store,
    Effect.map(MemoryStore.make(), (store) => ({ ...store, ...change(store) })),
  );
  const check = storeContract(layer).find(({ name }) => name === caughtBy);
  await expect(check.run()).rejects.toThrow(/expected .*, got /);
});
