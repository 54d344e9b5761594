import { closeSync, existsSync, mkdirSync, openSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { SqlError } from "effect/sql/SqlError";
import { type Database, failedTo } from "../sql/database.ts";
import { migrate, readFormat } from "../sql/format.ts";
import { connect, hasCode } from "./connection.ts";

export const onDisk = <A>(action: string, work: () => A): Effect.Effect<A, StoreError> =>
  Effect.try({
    try: work,
    catch: (cause) =>
      new StoreError({ message: `Could not ${action}: ${cause instanceof Error ? cause.message : cause}`, cause }),
  });

/** Gives the real path. It never opens a file that exists: closing one drops this process's SQLite locks on it. */
export const ensureFile = (path: string): Effect.Effect<string, StoreError> =>
  onDisk(`open ${path}`, () => {
    if (!existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      closeSync(openSync(path, "a", 0o600));
    }
    if (!statSync(path).isFile()) throw new Error("it is a folder or a device, not a file");
    return realpathSync(path);
  });

const notSqlite = (path: string): StoreError =>
  new StoreError({ message: `${path} is not a SQLite database. Nothing was changed. Name another file.` });

const refusal = (path: string, error: SqlError): StoreError =>
  hasCode(error, "notADatabase") ? notSqlite(path) : failedTo(`open ${path}`)(error);

/** A connection that changes nothing. A writable one would merge a log that it found; a read-only one leave a new log. */
export const connectToRead = (file: string): Effect.Effect<Database, SqlError, Scope.Scope> =>
  Effect.suspend(() => connect(file, { readonly: existsSync(`${file}-wal`) }));

const inspect = (file: string): Effect.Effect<number, StoreError> =>
  onDisk(`open ${file}`, () => statSync(file).size).pipe(
    // SQLite takes a file of one byte for an empty one, and would overwrite it.
    Effect.filterOrFail(
      (size) => size !== 1,
      () => notSqlite(file),
    ),
    Effect.andThen(connectToRead(file)),
    Effect.flatMap(readFormat),
    Effect.scoped,
    Effect.catchTag("SqlError", (error) => Effect.fail(refusal(file, error))),
  );

/** The real path of a Runwarden database that is already there. */
export const existing = Effect.fnUntraced(function* (path: string): Effect.fn.Return<string, StoreError> {
  const file = existsSync(path) ? yield* ensureFile(path) : undefined;
  if (file !== undefined && (yield* inspect(file)) > 0) return file;
  return yield* new StoreError({ message: `There is no Runwarden database at ${path}.` });
});

/** An open transaction on a file beside the database: the system frees it when we die, and readers never meet it. */
const lock = Effect.fnUntraced(function* (file: string): Effect.fn.Return<void, StoreError | SqlError, Scope.Scope> {
  const holder = yield* connect(yield* ensureFile(`${file}.lock`), { busyTimeout: 0 });
  const taken = new StoreError({
    message: `Another Runwarden hub has ${file} open. Stop it or use it; several hubs need PostgreSQL.`,
  });
  yield* holder.read(["PRAGMA journal_mode = MEMORY", []]).pipe(
    Effect.andThen(holder.read(["BEGIN IMMEDIATE", []])),
    Effect.mapError((error) => (hasCode(error, "busy") ? taken : error)),
  );
});

const settings = [
  "PRAGMA wal_autocheckpoint = 4000",
  "PRAGMA synchronous = FULL",
  "PRAGMA journal_mode = WAL",
  "PRAGMA journal_size_limit = 67108864",
  "PRAGMA cache_size = -16000",
  "PRAGMA temp_store = MEMORY",
  // A deleted record may have held a secret, so its place is overwritten.
  "PRAGMA secure_delete = ON",
];

/** Opens the database as its only writer, in the newest format. */
export const open = (path: string): Effect.Effect<Database, StoreError, Scope.Scope> =>
  Effect.gen(function* () {
    const file = path === ":memory:" ? path : yield* ensureFile(path);
    if (path !== ":memory:") yield* Effect.andThen(inspect(file), lock(file));
    const database = yield* connect(file);
    for (const setting of settings) yield* database.read([setting, []]);
    yield* database.transaction((transaction) => migrate(database, transaction));
    return database;
  }).pipe(Effect.catchTag("SqlError", (error) => Effect.fail(refusal(path, error))));
