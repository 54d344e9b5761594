/** Finds out a database's format, and runs the migrations that it lacks. */
import { type Collection, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { SqlError } from "effect/sql/SqlError";
import type { Database, Dialect, Transaction } from "./database.ts";
import { migrations } from "./migrations.ts";
import { everyColumn, makeQueries } from "./queries.ts";
import { deriveColumns } from "./records.ts";

/** The database's format, 0 if it is empty. It only reads, and fails for one that this program must leave alone. */
export const readFormat = Effect.fnUntraced(function* ({
  dialect,
  name,
  read,
}: Pick<Database, "dialect" | "name" | "read">): Effect.fn.Return<number, SqlError | StoreError> {
  const tables = (yield* read([dialect.tables, []])).map((row) => String(row.name));
  if (tables.length === 0) return 0;
  const [row] = tables.includes("runwarden_store") ? yield* read(["SELECT format FROM runwarden_store", []]) : [];
  if (row === undefined) {
    const some = tables.slice(0, 3).join(", ");
    return yield* new StoreError({
      message: `${name} is not a Runwarden database: it has other tables (${some}). Nothing was changed. Name another.`,
    });
  }
  const format = Number(row.format);
  if (format <= migrations.length) return format;
  return yield* new StoreError({
    message:
      `${name} was written by a newer Runwarden: it has format ${format}, and this one knows up to ` +
      `${migrations.length}. Nothing was changed. Upgrade Runwarden.`,
  });
});

const pageSize = 512;

/** Derives every column of a collection again. Documents, versions and positions stay as they are. */
export const refill = Effect.fnUntraced(function* (
  dialect: Dialect,
  transaction: Transaction,
  collection: Collection,
): Effect.fn.Return<void, SqlError> {
  const { write } = makeQueries(dialect).tables[collection];
  const page = `SELECT position, key, version, document FROM ${collection}
    WHERE position > ${dialect.parameter(1)} ORDER BY position LIMIT ${pageSize}`;
  let after = 0;
  for (;;) {
    const [rows = []] = yield* transaction.run([[page, [after]]]);
    if (rows.length === 0) return;
    const refilled = rows.map(({ position, key, version, document }) => {
      const columns = deriveColumns(collection, JSON.parse(String(document)));
      return [Number(position), String(key), Number(version), ...columns, String(document)];
    });
    yield* transaction.run(write(everyColumn)(refilled));
    after = Number(rows.at(-1)?.position);
  }
});

/** Brings the database to the newest format and commits. The transaction must already exclude other migrators. */
export const migrate = Effect.fnUntraced(function* (
  { dialect, name }: Database,
  transaction: Transaction,
): Effect.fn.Return<void, SqlError | StoreError> {
  const read: Database["read"] = (statement) => Effect.map(transaction.run([statement]), (results) => results.flat());
  const due = migrations.slice(yield* readFormat({ dialect, name, read })).flat();
  for (const sql of due.flatMap((step) => step.statements(dialect))) yield* read([sql, []]);
  // Last, because it writes every column of the newest format.
  for (const collection of new Set(due.flatMap((step) => step.refills ?? []))) {
    yield* refill(dialect, transaction, collection);
  }
  yield* transaction.commit(due.length > 0 ? [[`UPDATE runwarden_store SET format = ${migrations.length}`, []]] : []);
});
