import type { StatementSync } from "node:sqlite";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type { SqlError } from "effect/sql/SqlError";
import { attempt, type Database, sqliteDialect, type Transaction } from "../sql/database.ts";

/** Primary result codes, from sqlite.org/rescode.html. */
const codes = { busy: 5, full: 13, tooBig: 18, constraint: 19, notADatabase: 26 };

export const hasCode = ({ reason: { cause } }: SqlError, name: keyof typeof codes): boolean =>
  Predicate.hasProperty(cause, "errcode") && Number(cause.errcode) % 256 === codes[name];

interface ConnectOptions {
  readonly readonly?: boolean;
  /** In milliseconds. A busy wait blocks the event loop. */
  readonly busyTimeout?: number;
}

/** One connection, which writes nothing by being opened. */
export const connect = Effect.fnUntraced(function* (
  path: string,
  { readonly = false, busyTimeout = 1_000 }: ConnectOptions = {},
): Effect.fn.Return<Database, SqlError, Scope.Scope> {
  // A bundler would move an import to the top of the host's bundle, and load it for a host that has another store.
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const connection = yield* Effect.acquireRelease(
    attempt(() => new DatabaseSync(path, { readOnly: readonly })),
    (opened) => Effect.sync(() => opened.close()),
  );
  const turn = yield* Semaphore.make(1);
  // The store has a bounded number of texts.
  const prepared = new Map<string, StatementSync>();
  const execute: Database["read"] = ([sql, values]) =>
    attempt(() => {
      const statement = prepared.get(sql) ?? connection.prepare(sql);
      prepared.set(sql, statement);
      return statement.all(...values);
    });
  yield* execute([`PRAGMA busy_timeout = ${busyTimeout}`, []]);
  // On macOS a plain fsync leaves the data in the drive's cache. Elsewhere these change nothing.
  yield* execute(["PRAGMA fullfsync = ON", []]);
  yield* execute(["PRAGMA checkpoint_fullfsync = ON", []]);
  const transaction: Transaction = {
    run: (statements) => Effect.forEach(statements, execute),
    commit: (statements) => Effect.forEach([...statements, ["COMMIT", []] as const], execute, { discard: true }),
  };
  return {
    dialect: sqliteDialect,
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
