import { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { SqlError } from "effect/sql/SqlError";
import type { Database, Statement, Transaction } from "./database.ts";
import { migrations } from "./migrations.ts";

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

/** Brings the database to the newest format and commits. The transaction must already exclude other migrators. */
export const migrate = Effect.fnUntraced(function* (
  { dialect, name }: Database,
  transaction: Transaction,
): Effect.fn.Return<void, SqlError | StoreError> {
  const read: Database["read"] = (statement) => Effect.map(transaction.run([statement]), (results) => results.flat());
  const due = migrations.slice(yield* readFormat({ dialect, name, read })).flatMap((migration) => migration(dialect));
  if (due.length > 0) due.push(`UPDATE runwarden_store SET format = ${migrations.length}`);
  yield* transaction.commit(due.map((sql): Statement => [sql, []]));
});
