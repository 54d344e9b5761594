import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Reactivity from "effect/reactivity/Reactivity";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type { SqlError } from "effect/sql/SqlError";
import type { Database, Dialect, Transaction } from "../sql/database.ts";

export const dialect: Dialect = {
  parameter: () => "?",
  position: "INTEGER",
  covering: (columns) => `, ${columns}`,
  usingIndex: (name) => ` INDEXED BY ${name}`,
  tables: "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name",
};

/** Primary result codes, from sqlite.org/rescode.html. */
const codes = { busy: 5, full: 13, tooBig: 18, constraint: 19, notADatabase: 26 };

export const hasCode = ({ reason: { cause } }: SqlError, name: keyof typeof codes): boolean =>
  Predicate.hasProperty(cause, "errcode") && Number(cause.errcode) % 256 === codes[name];

/** One connection, which writes nothing by being opened. It skips the client's statement builder and its spans. */
export const connect = Effect.fnUntraced(function* (
  path: string,
  options: Pick<SqliteClient.SqliteClientConfig, "readonly" | "busyTimeout"> = {},
): Effect.fn.Return<Database, SqlError, Scope.Scope> {
  const client = yield* SqliteClient.make({
    filename: path,
    disableWAL: true,
    prepareCacheSize: 1000,
    // A busy wait blocks the event loop.
    busyTimeout: "1 second",
    ...options,
  }).pipe(Effect.provide(Reactivity.layer));
  const connection = yield* client.reserve;
  const turn = yield* Semaphore.make(1);
  const execute: Database["read"] = ([sql, values]) => connection.execute(sql, values, undefined);
  // On macOS a plain fsync leaves the data in the drive's cache. Elsewhere these change nothing.
  yield* execute(["PRAGMA fullfsync = ON", []]);
  yield* execute(["PRAGMA checkpoint_fullfsync = ON", []]);
  const transaction: Transaction = {
    run: (statements) => Effect.forEach(statements, execute),
    commit: (statements) => Effect.forEach([...statements, ["COMMIT", []] as const], execute, { discard: true }),
  };
  return {
    dialect,
    name: path,
    read: (statement) => turn.withPermit(execute(statement)),
    transaction: (body) =>
      execute(["BEGIN IMMEDIATE", []]).pipe(
        Effect.flatMap(() => body(transaction)),
        // After some errors, a full disk among them, SQLite has already rolled back.
        Effect.onError(() => Effect.ignore(execute(["ROLLBACK", []]))),
        turn.withPermit,
      ),
    blamesRows: (error) => hasCode(error, "constraint") || hasCode(error, "tooBig") || hasCode(error, "full"),
  };
});
