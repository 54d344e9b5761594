import type { Change, Scan, ScanCheck, Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { type Clauses, outcome, put, remove, run, same, texts, versionOf } from "./clause.ts";

const notesOf = (agent: string, keys: ReadonlyArray<string>, scan?: Scan): ScanCheck => ({
  collection: "feedback",
  index: "byAgent",
  scan: { ...scan, match: agent },
  keys,
});

const racing = (
  store: Store["Service"],
  ...sets: ReadonlyArray<readonly [changes: ReadonlyArray<Change>, ...scans: ReadonlyArray<ScanCheck>]>
): Effect.Effect<ReadonlyArray<string>> =>
  Effect.forEach(sets, ([changes, ...scans]) => outcome(store.commit(changes, scans)), { concurrency: "unbounded" });

const stored = (outcomes: ReadonlyArray<string>): number => outcomes.filter((one) => one === "stored").length;

export const scanCheckClauses: Clauses = {
  *"refuses a change set whose scan now gives other keys"(store) {
    yield* store.commit([put("a", 0), put("b\0", 0), put("c", 0, "c", "bob")]);
    for (const keys of [[], ["a"], ["a", "b\0", "c"], ["a", "c"]]) {
      const refused = yield* outcome(store.commit([put("x", 0)], [notesOf("bob", ["c"]), notesOf("ada", keys)]));
      same(`a scan that gave [${keys}]`, refused, "conflict on feedback ada");
    }
    const all: ScanCheck = { collection: "feedback", index: "all", keys: ["a"] };
    same("with no change and no match", yield* outcome(store.commit([], [all])), "conflict on feedback all");
    same("the records", yield* texts(store), ["a", "b\0", "c"]);
  },

  *"refuses a change set whose scan now gives its keys in another order"(store) {
    yield* store.commit([run("a", 0, 1), run("b", 0, 2)]);
    yield* store.commit([run("a", (yield* store.get("runs", "a"))?.version ?? 0, 3)]);
    const ended: ScanCheck = { collection: "runs", index: "ended", keys: ["a", "b"] };
    same("the outcome", yield* outcome(store.commit([put("x", 0)], [ended])), "conflict on runs ended");
  },

  *"stores a change set whose scan stands, whatever it writes itself or lies beyond the limit"(store) {
    yield* store.commit([put("a\0", 0), put("b", 0), put("c", 0, "c", "bob")]);
    yield* store.commit([put("b", yield* versionOf(store, "b"), "updated")]);
    const scans = [
      notesOf("ada", ["a\0", "b"]),
      notesOf("ada", ["a\0"], { limit: 1 }),
      notesOf("ada", ["b"], { limit: 1, descending: true }),
      notesOf("eve", []),
    ];
    same("the outcome", yield* outcome(store.commit([put("d", 0)], scans)), "stored");
    same("the records", yield* texts(store), ["a\0", "updated", "c", "d"]);
  },

  *"lets one of several racing writers fill a scan that each found empty"(store) {
    const fill = (key: string, agent: string): readonly [ReadonlyArray<Change>, ScanCheck] => [
      [put(key, 0, agent, agent)],
      notesOf(agent, []),
    ];
    const outcomes = yield* racing(store, ...[..."abcdef"].map((key, at) => fill(key, at % 2 ? "ada" : 'b"ob')));
    same("change sets stored", stored(outcomes), 2);
    same("the records", (yield* texts(store)).toSorted(), ["ada", 'b"ob']);
  },

  *"lets one of two racing writers take a record out of a scan that both made"(store) {
    yield* store.commit([put("a", 0), put("b", 0)]);
    const both = notesOf("ada", ["a", "b"]);
    const deleted = remove("a", yield* versionOf(store, "a"));
    const moved = put("b", yield* versionOf(store, "b"), "b", "bob");
    same("change sets stored", stored(yield* racing(store, [[deleted], both], [[moved], both])), 1);
  },

  *"loses no update among writers that check scans and versions together"(store) {
    const addNext = Effect.gen(function* () {
      const count = yield* store.get("feedback", "count");
      const keys = (yield* store.scan("feedback", "byAgent", { match: "ada" })).map(({ key }) => key);
      const next = String(Number(count?.document.text ?? 0) + 1);
      const changes = [put("count", count?.version ?? 0, next, "bob"), put(`note ${keys.length}`, 0)];
      yield* store.commit(changes, [notesOf("ada", keys)]);
    }).pipe(Effect.retry({ while: (error) => error._tag === "Conflict" }));
    yield* Effect.replicateEffect(addNext, 12, { concurrency: 4 });
    same("the count", (yield* store.get("feedback", "count"))?.document.text, "12");
    same("the records", (yield* texts(store)).length, 13);
  },

  *"stores the neighbours of a change set that scans an unknown index"(store) {
    const unknown: ScanCheck = { collection: "feedback", index: "byMood", keys: [] };
    same("the outcomes", yield* racing(store, [[put("a", 0)], unknown], [[put("b", 0)]]), ["error", "stored"]);
  },
};
