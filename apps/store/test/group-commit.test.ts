import { layer } from "@runwarden/store/sqlite";
import { collections } from "@runwarden/supervisor";
import { MemoryStore } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as TestClock from "effect/testing/TestClock";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { keys, put, withStore } from "./fixture.ts";

const inMemory = layer({ path: ":memory:" });

it("puts commits from separate callbacks of one turn of the event loop in one transaction", () =>
  withStore(inMemory, function* (store) {
    const batches = [];
    yield* store.watch((changed) => batches.push(changed.map(({ key }) => key)));
    const fromCallback = (key) =>
      new Promise((resolve) => setImmediate(() => resolve(Effect.runPromise(store.commit([put(key)])))));
    yield* Effect.promise(() => Promise.all(["a", "b", "c"].map(fromCallback)));
    expect(batches).toEqual([["a", "b", "c"]]);
  }));

it("writes a lone commit while the clock stands still", () =>
  withStore(Layer.provide(inMemory, TestClock.layer()), function* (store) {
    yield* store.commit([put("a")]);
    expect(yield* keys(store)).toEqual(["a"]);
  }));

it("reads what was last written, through more records than its cache holds", () =>
  withStore(inMemory, function* (store) {
    for (const round of "ab") {
      for (let key = 0; key < 20; key++) {
        const stored = yield* store.get("feedback", `${key}`);
        expect(stored?.document.text[0]).toBe(round === "a" ? undefined : "a");
        yield* store.commit([put(`${key}`, stored?.version, round.repeat(1_000_000))]);
      }
    }
    for (let key = 19; key >= 0; key--) expect((yield* store.get("feedback", `${key}`)).document.text[0]).toBe("b");
  }));

const change = fc.record({
  op: fc.constantFrom("put", "put", "delete", "check", "append"),
  key: fc.constantFrom("a", "b", "c", "d"),
  asAbsent: fc.boolean(),
  document: fc.record({
    agent: fc.constantFrom("ada", "bob"),
    state: fc.constantFrom("pending", "filed"),
    createdAt: fc.nat(),
  }),
});
const scan = fc.record({
  index: fc.constantFrom(...Object.keys(collections.filings.indexes)),
  scan: fc.record({ match: fc.constantFrom("ada", "bob"), limit: fc.constantFrom(1, 9), descending: fc.boolean() }),
});
const changeSet = fc.record({
  changes: fc.uniqueArray(change, { selector: ({ key }) => key, maxLength: 3 }),
  scans: fc.array(scan, { maxLength: 1 }),
});

const play = (rounds) =>
  function* (store) {
    const seen = [];
    const versioned = (one) =>
      Effect.map(one.asAbsent ? Effect.void : store.get("filings", one.key), (stored) => ({
        ...one,
        collection: "filings",
        version: stored?.version ?? 0,
      }));
    const scanned = (one) =>
      Effect.map(store.scan("filings", one.index, one.scan), (found) => ({
        ...one,
        collection: "filings",
        keys: found.map(({ key }) => key),
      }));
    const read = ({ changes, scans }) =>
      Effect.all([Effect.forEach(changes, versioned), Effect.forEach(scans, scanned)]);
    const outcome = (set) =>
      Effect.match(store.commit(...set), { onSuccess: () => "", onFailure: (error) => error._tag });
    for (const round of rounds) {
      const sets = yield* Effect.forEach(round, read);
      seen.push(yield* Effect.promise(() => Promise.all(sets.map((set) => Effect.runPromise(outcome(set))))));
      for (const index of Object.keys(collections.filings.indexes)) {
        seen.push((yield* store.scan("filings", index, { match: "ada" })).map(({ key, document }) => [key, document]));
      }
    }
    return seen;
  };

it("gives a batch the outcome that its change sets would have had one by one", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.array(changeSet, { maxLength: 6 }), { minLength: 4 }), async (rounds) => {
      expect(await withStore(inMemory, play(rounds))).toEqual(await withStore(MemoryStore.layer(), play(rounds)));
    }),
    { seed: 7, numRuns: 80 },
  ));
