import { type Collection, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { SqlError } from "effect/sql/SqlError";
import { type Database, failedTo, type Transaction, type Value } from "../sql/database.ts";
import { everyColumn, makeQueries } from "../sql/queries.ts";
import { collectionNames, columnsOf } from "../sql/records.ts";
import * as Sqlite from "../sqlite/open.ts";
import { dialect, open } from "./connection.ts";

const pageSize = 512;

const asValue = (value: unknown): Value => (value === null || typeof value === "number" ? value : String(value));

const copyTable = Effect.fnUntraced(function* (
  source: Database,
  target: Transaction,
  collection: Collection,
): Effect.fn.Return<number, SqlError> {
  const { write } = makeQueries(dialect).tables[collection];
  const columns = ["position", "key", "version", ...columnsOf(collection), "document"];
  const page = `SELECT ${columns} FROM ${collection} WHERE position > ? ORDER BY position LIMIT ${pageSize}`;
  let copied = 0;
  let after = 0;
  for (;;) {
    const rows = yield* source.read([page, [after]]);
    if (rows.length === 0) return copied;
    yield* target.run(write(everyColumn)(rows.map((row) => columns.map((column) => asValue(row[column])))));
    copied += rows.length;
    after = Number(rows.at(-1)?.position);
  }
});

/**
 * Copies a SQLite database, with its versions and positions, into a PostgreSQL one that has never been written to.
 * It copies all or nothing, and gives the number of records. It refuses a file that a hub has open, whose later
 * writes would be left behind.
 */
export const copy = (path: string, url: string): Effect.Effect<number, StoreError> =>
  Effect.gen(function* () {
    const source = yield* Sqlite.open(yield* Sqlite.existing(path));
    const target = yield* open(url);
    const [counted] = yield* source.read(["SELECT counter FROM runwarden_store", []]);
    return yield* target.transaction(
      Effect.fnUntraced(function* (transaction) {
        const [claimed] = yield* transaction.run([
          ["UPDATE runwarden_store SET counter = $1 WHERE counter = 0 RETURNING counter", [Number(counted?.counter)]],
        ]);
        if (claimed?.length !== 1) {
          const message = `${target.name} already holds Runwarden's data. Nothing was copied. Name an empty database.`;
          return yield* new StoreError({ message });
        }
        const counts = yield* Effect.forEach(collectionNames, (name) => copyTable(source, transaction, name));
        yield* transaction.commit([]);
        return counts.reduce((sum, count) => sum + count, 0);
      }),
    );
  }).pipe(
    Effect.scoped,
    Effect.catchTag("SqlError", (error) => Effect.fail(failedTo(`copy ${path} to PostgreSQL`)(error))),
  );
