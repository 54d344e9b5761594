/** Run under a limit on file size. Writes until that is reached, makes room, writes again, and prints what happened. */
import { DatabaseSync } from "node:sqlite";
import { Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { layer } from "../src/sqlite.ts";

const path = process.argv[2];
const acknowledged = [];

await Effect.gen(function* () {
  const store = yield* Store;
  const write = Effect.fnUntraced(function* (key, text = "") {
    yield* store.get("feedback", key);
    const document = { id: key, agent: "ada", text, createdAt: 1 };
    yield* store.commit([{ op: "put", collection: "feedback", key, version: 0, document }]);
    acknowledged.push(key);
  });
  yield* write("before");
  let count = 0;
  const error = yield* Effect.flip(Effect.forever(Effect.suspend(() => write(`big ${count++}`, "x".repeat(50_000)))));
  if ((yield* store.get("feedback", `big ${count - 1}`)) !== undefined) throw new Error("A refused write can be read");
  const other = new DatabaseSync(path);
  other.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  other.close();
  yield* write("after");
  const seen = (yield* store.scan("feedback", "all")).map(({ key }) => key);
  console.log(JSON.stringify({ acknowledged, seen, error: `${error._tag}: ${error.message}` }));
}).pipe(Effect.provide(layer({ path })), Effect.runPromise);
