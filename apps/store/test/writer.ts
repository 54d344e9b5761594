/** Commits pairs of records for ever, and prints each key once it is acknowledged. */
import { Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";

const [db, prefix] = process.argv.slice(2);
const layer = db.startsWith("postgres:")
  ? (await import("../src/postgres.ts")).layer({ url: db })
  : (await import("../src/sqlite.ts")).layer({ path: db });
const document = { id: "", agent: "ada", text: "", createdAt: 1 };
let count = 0;

const writeOne = Effect.gen(function* () {
  const key = `${prefix}${count++}`;
  const pair = [key, `${key}+`].map((key) => ({ op: "put", collection: "feedback", key, version: 0, document }));
  yield* (yield* Store).commit(pair);
  console.log(key);
});

await Effect.replicateEffect(Effect.forever(Effect.ignore(writeOne)), 4, { concurrency: 4 }).pipe(
  Effect.provide(layer),
  Effect.runPromise,
);
