import type { Change, Documents, IndexOf, Scan, Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { type Clauses, put, remove, run, same, texts, versionOf } from "./clause.ts";

const message = (key: string, to: string, state: Documents["messages"]["state"]): Change => ({
  op: "put",
  collection: "messages",
  key,
  version: 0,
  document: { id: key, to, text: "", state, queuedAt: 1, stateAt: 1, expiresAt: 2, round: 0, attempts: [] },
});

const runs = (store: Store["Service"], index: IndexOf<"runs">, scan?: Scan): Effect.Effect<string, StoreError> =>
  Effect.map(store.scan("runs", index, scan), (found) => found.map(({ key }) => key).join(""));

const awkward = [
  "",
  "a",
  "A",
  "a ",
  "a\0",
  "a\0b",
  "a\\u0000",
  "\ud800",
  "\udc00",
  "\ufffd",
  "é😀",
  `'";--%\n`,
  "1",
  "01",
];

export const scanClauses: Clauses = {
  *"scans in order of creation, which an update keeps and a delete forgets"(store) {
    yield* store.commit([put("c", 0), put("a", 0)]);
    yield* store.commit([put("b", 0)]);
    yield* store.commit([put("c", yield* versionOf(store, "c")), remove("a", yield* versionOf(store, "a"))]);
    yield* store.commit([put("a", 0)]);
    same("the order", yield* texts(store), ["c", "b", "a"]);
    for (const stored of yield* store.scan("feedback", "all")) {
      same("a record by key", yield* store.get("feedback", stored.key), stored);
    }
  },

  *"pages forwards and backwards, even past a record that has gone"(store) {
    yield* store.commit([..."edcba"].map((key) => run(key, 0)));
    const middle = yield* store.get("runs", "c");
    const after = middle?.position;
    yield* store.commit([{ op: "delete", collection: "runs", key: "c", version: middle?.version ?? 0 }]);
    same("the first page", yield* runs(store, "open", { limit: 2 }), "ed");
    same("the next page", yield* runs(store, "open", { after, limit: 9 }), "ba");
    same("the last page", yield* runs(store, "open", { descending: true, limit: 3 }), "abd");
    same("the page before", yield* runs(store, "open", { descending: true, after }), "de");
    const first = (yield* store.get("runs", "e"))?.position;
    same("after a record that is there", yield* runs(store, "open", { after: first, limit: 1 }), "d");
    same("before the first", yield* runs(store, "open", { after: first, descending: true }), "");
    same("a limit of 0", yield* runs(store, "open", { limit: 0 }), "");
    same("no limit", yield* runs(store, "open", { limit: Infinity }), "edba");
  },

  *"moves a record between indexes as its document changes"(store) {
    yield* store.commit([run("a", 0, undefined, "ada"), run("b", 0, undefined, "bob"), run("c", 0)]);
    yield* store.commit([run("a", (yield* store.get("runs", "a"))?.version ?? 0, 5, "bob")]);
    same("open", yield* runs(store, "open"), "bc");
    same("ended", yield* runs(store, "ended"), "a");
    same("ada's", yield* runs(store, "byAgent", { match: "ada" }), "");
    same("bob's", yield* runs(store, "byAgent", { match: "bob" }), "ab");
    yield* store.commit([run("a", (yield* store.get("runs", "a"))?.version ?? 0)]);
    same("open again", yield* runs(store, "open"), "abc");
    same("ended no more", yield* runs(store, "ended"), "");
  },

  *"orders by a time that may be fractional, and then by position"(store) {
    const at = 1_700_000_000_000;
    yield* store.commit([run("a", 0, at + 0.5), run("c", 0, at + 0.25), run("b", 0, at + 0.25), run("d", 0, 0)]);
    same("ascending", yield* runs(store, "ended"), "dcba");
    same("descending", yield* runs(store, "ended", { descending: true }), "abcd");
    same("up to a time, inclusive", yield* runs(store, "ended", { upTo: at + 0.25 }), "dcb");
    same("just short of it", yield* runs(store, "ended", { upTo: at + 0.125 }), "d");
    same("the newest up to it", yield* runs(store, "ended", { upTo: at + 0.25, descending: true, limit: 1 }), "b");
  },

  *"orders within one match"(store) {
    yield* store.commit([
      run("a", 0, 3, "ada"),
      run("b", 0, 2, "bob"),
      run("c", 0, 1, "ada"),
      run("d", 0, undefined, "ada"),
    ]);
    same("ada's", yield* runs(store, "endedByAgent", { match: "ada" }), "ca");
    same("ada's last", yield* runs(store, "endedByAgent", { match: "ada", descending: true, limit: 1 }), "a");
    same("ada's up to a time", yield* runs(store, "endedByAgent", { match: "ada", upTo: 2 }), "c");
  },

  *"holds in an index only the records that meet its condition and its match"(store) {
    yield* store.commit([message("a", "ada", "consumed"), message("b", "bob", "queued"), message("c", "ada", "sent")]);
    const inbox = yield* store.scan("messages", "inbox", { match: "ada" });
    same("ada's inbox", inbox.map(({ key }) => key).join(""), "c");
  },

  *"keeps any text apart and intact, in a key, a column or a document"(store) {
    yield* store.commit(awkward.flatMap((text) => [put(text, 0, text, text), run(text, 0, undefined, text)]));
    same("the documents", yield* texts(store), awkward);
    for (const text of awkward) {
      const matched = yield* store.scan("runs", "byAgent", { match: text });
      same(
        "the keys that match",
        matched.map(({ key }) => key),
        [text],
      );
      same("the record by key", (yield* store.get("feedback", text))?.document.text, text);
      yield* store.commit([remove(text, yield* versionOf(store, text))]);
    }
    same("the records after deleting them", yield* texts(store), []);
  },
};
