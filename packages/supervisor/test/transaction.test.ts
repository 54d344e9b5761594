import { defaultSettings } from "@runwarden/supervisor/internal";
import { MemoryStore } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { ThisHub } from "../src/kernel/hub.ts";
import { transact } from "../src/kernel/transaction.ts";

const write = fc.record({
  key: fc.constantFrom("a", "b", "c", "d", "e"),
  name: fc.constantFrom("x", "x", "y", null),
  readFirst: fc.boolean(),
});
const writes = fc.uniqueArray(write, { selector: ({ key }) => key, maxLength: 5 });
const scans = fc.record(
  { descending: fc.boolean(), limit: fc.integer({ min: 1, max: 3 }), after: fc.integer({ min: 0, max: 4 }) },
  { requiredKeys: [] },
);

const apply = (tx, changes) =>
  Effect.forEach(changes, ({ key, name, readFirst }) =>
    Effect.map(readFirst ? tx.get("tokens", key) : Effect.void, () =>
      name === null ? tx.delete("tokens", key) : tx.put("tokens", key, { kind: "agent", name, createdAt: 0 }),
    ),
  );

it("a scan inside a transaction gives what it would give after the commit, whether or not its writes read first", () =>
  fc.assert(
    fc.asyncProperty(writes, writes, scans, (before, during, { after, ...shape }) =>
      Effect.runPromise(
        Effect.gen(function* () {
          const store = yield* MemoryStore.make();
          const hub = { store, now: store.now, settings: defaultSettings };
          const inHub = (body) => Effect.provideService(transact(body), ThisHub, hub);
          yield* inHub((tx) => apply(tx, before));
          const scan = { ...shape, match: "x", after: (yield* store.scan("tokens", "all"))[after]?.position };
          const inside = yield* inHub((tx) => Effect.andThen(apply(tx, during), tx.scan("tokens", "byName", scan)));
          const committed = yield* store.scan("tokens", "byName", scan);
          expect(inside.map(({ key }) => key)).toEqual(committed.map(({ key }) => key));
        }),
      ),
    ),
    { seed: 1, numRuns: 500 },
  ));
