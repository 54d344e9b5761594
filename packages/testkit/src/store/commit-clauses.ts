import type { Change } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { append, type Clauses, check, note, outcome, put, remove, same, texts, together, versionOf } from "./clause.ts";

const circular = (): Change => {
  const document = note("circular");
  return { op: "put", collection: "feedback", key: "z", version: 0, document: Object.assign(document, { document }) };
};

export const commitClauses: Clauses = {
  *"shows a write as soon as it is acknowledged"(store) {
    same("an absent record", yield* store.get("feedback", "a"), undefined);
    same("an absent record", yield* store.get("feedback", "b"), undefined);
    yield* store.commit([put("a", 0), append("b")]);
    same("the put", (yield* store.get("feedback", "a"))?.document, note("a"));
    same("the append", (yield* store.get("feedback", "b"))?.document, note("b"));
    same("the same key in another collection", yield* store.get("marks", "a"), undefined);
    yield* store.commit([remove("a", yield* versionOf(store, "a"))]);
    same("a deleted record", yield* store.get("feedback", "a"), undefined);
    same("the scan", yield* texts(store), ["b"]);
  },

  *"refuses a put, delete or check of a record that changed since it was read"(store) {
    yield* store.commit([put("a", 0, "running")]);
    const read = yield* versionOf(store, "a");
    yield* store.commit([put("a", read, "completed")]);
    for (const stale of [put("a", read), remove("a", read), check("a", read), put("a", 0), check("a", 0)]) {
      same(`a stale ${stale.op}`, yield* outcome(store.commit([stale])), "conflict on feedback a");
    }
    same("updating an absent record", yield* outcome(store.commit([put("b", read)])), "conflict on feedback b");
    same("the records", yield* texts(store), ["completed"]);
  },

  *"writes nothing for a check, an empty change set or the delete of an absent record"(store) {
    yield* store.commit([put("a", 0)]);
    const before = yield* store.scan("feedback", "all");
    yield* store.commit([check("a", yield* versionOf(store, "a")), check("b", 0), remove("c", 0)]);
    yield* store.commit([]);
    same("the records", yield* store.scan("feedback", "all"), before);
  },

  *"applies all of a change set or none"(store) {
    yield* store.commit([put("a", 0), put("b", 0)]);
    const changes = [put("c", 0), append("d"), remove("b", yield* versionOf(store, "b")), put("a", 0), put("e", 0)];
    same("the outcome", yield* outcome(store.commit(changes)), "conflict on feedback a");
    same("the records", yield* texts(store), ["a", "b"]);
    same("a refused put", yield* store.get("feedback", "c"), undefined);
  },

  *"never repeats a version for a key, even after a delete"(store) {
    const versions = new Set([0]);
    for (let round = 0; round < 3; round++) {
      for (let write = 0; write < 2; write++) {
        yield* store.commit([put("a", yield* versionOf(store, "a"))]);
        versions.add(yield* versionOf(store, "a"));
      }
      yield* store.commit([remove("a", yield* versionOf(store, "a"))]);
    }
    same("different versions above 0", [...versions].filter((version) => version > 0).length, 6);
  },

  *"lets exactly one of several racing writers win"(store) {
    const names = ["0", "1", "2", "3", "4", "5"];
    for (let round = 0; round < 2; round++) {
      const read = yield* versionOf(store, "a");
      const outcomes = yield* together(
        store,
        names.map((name) => [put("a", read, name)]),
      );
      const winners = names.filter((_, at) => outcomes[at] === "stored");
      same("winners", winners.length, 1);
      same("the record", yield* texts(store), winners);
    }
  },

  *"refuses one of two change sets that each write what the other checked"(store) {
    const outcomes = yield* together(store, [
      [check("a", 0), put("b", 0)],
      [check("b", 0), put("a", 0)],
    ]);
    same("change sets stored", outcomes.filter((one) => one === "stored").length, 1);
  },

  *"stores the neighbours of a change set that conflicts"(store) {
    yield* store.commit([put("a", 0)]);
    const outcomes = yield* together(store, [[put("b", 0)], [put("c", 0, "lost"), put("a", 0)], [put("d", 0)]]);
    same("the outcomes", outcomes, ["stored", "conflict on feedback a", "stored"]);
    same("the records", (yield* texts(store)).toSorted(), ["a", "b", "d"]);
  },

  *"stores the neighbours of a change set that cannot be stored"(store) {
    yield* store.commit([put("a", 0)]);
    const outcomes = yield* together(store, [
      [put("b", 0)],
      [put("v", 0), circular()],
      [put("w", 0), append("a")],
      [put("c", 0)],
      [put("x", 0), put("x", 0)],
    ]);
    same("the outcomes", outcomes, ["stored", "error", "error", "stored", "error"]);
    same("the records", (yield* texts(store)).toSorted(), ["a", "b", "c"]);
  },

  *"is unharmed by a caller that is interrupted"(store) {
    const start = (changes: ReadonlyArray<Change>): Effect.Effect<Fiber.Fiber<string>> =>
      Effect.forkChild(outcome(store.commit(changes)), { startImmediately: true });
    const quitter = yield* start([put("x", 0, "half"), put("y", 0, "half")]);
    const neighbour = yield* start([put("a", 0)]);
    yield* Fiber.interrupt(quitter);
    same("the neighbour", yield* Fiber.join(neighbour), "stored");
    yield* store.commit([put("b", 0)]);
    same("halves left over", (yield* texts(store)).filter((text) => text === "half").length % 2, 0);
  },

  *"loses no update among writers that retry on conflict"(store) {
    const increment = Effect.flatMap(store.get("feedback", "n"), (stored) =>
      store.commit([put("n", stored?.version ?? 0, String(Number(stored?.document.text ?? 0) + 1))]),
    ).pipe(Effect.retry({ while: (error) => error._tag === "Conflict" }));
    yield* Effect.replicateEffect(increment, 24, { concurrency: 8 });
    same("the count", yield* texts(store), ["24"]);
  },

  *"stores a change set of a thousand records in order"(store) {
    const keys = Array.from({ length: 1000 }, (_, at) => String(1000 - at));
    yield* store.commit(keys.map((key, at) => (at % 3 === 0 ? append(key) : put(key, 0))));
    same("the records", yield* texts(store), keys);
    yield* store.commit((yield* store.scan("feedback", "all")).map(({ key, version }) => remove(key, version)));
    same("the records after deleting them", yield* texts(store), []);
  },

  *"keeps a document as JSON would, apart from the caller's object"(store) {
    const document = { ...note("before"), createdAt: 0.1 + 0.2, filing: undefined };
    yield* store.commit([{ op: "put", collection: "feedback", key: "a", version: 0, document }]);
    document.text = "after";
    same("the document", (yield* store.get("feedback", "a"))?.document, { ...note("before"), createdAt: 0.1 + 0.2 });
  },
};
