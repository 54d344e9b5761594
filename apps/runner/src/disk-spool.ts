/** A spool in one SQLite file: each write is a transaction, and the open file is the lock on it. */
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { RunnerStopped, type Spool } from "@runwarden/runner-core";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { isBusy } from "./file-lock.ts";
import { causeOf } from "./thrown.ts";

export class SpoolInUse extends Data.TaggedError("SpoolInUse") {}

const format = 1;

const prepare = (db: DatabaseSync): Spool => {
  // Exclusive mode never lets go of a lock, and the system does when the process dies.
  db.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  const found = Number(db.prepare("PRAGMA user_version").get()?.user_version);
  if (found > format) throw new Error(`it has format ${found} and this runner reads ${format}, so upgrade Runwarden`);
  if (found === 0) {
    db.exec(`CREATE TABLE records (
      collection TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (collection, key)
    ); PRAGMA user_version = ${format}`);
  }
  db.exec("COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  const all = db.prepare("SELECT collection, key, value FROM records ORDER BY rowid");
  const put = db.prepare("INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value");
  const remove = db.prepare("DELETE FROM records WHERE collection = ? AND key = ?");
  return {
    read: () => all.all().map((row) => ({ collection: `${row.collection}`, key: `${row.key}`, value: `${row.value}` })),
    write: (changes) => {
      db.exec("BEGIN");
      try {
        for (const { collection, key, value } of changes) {
          if (value === undefined) remove.run(collection, key);
          else put.run(collection, key, value);
        }
        db.exec("COMMIT");
      } finally {
        if (db.isTransaction) db.exec("ROLLBACK");
      }
    },
  };
};

const open = (path: string): { readonly db: DatabaseSync; readonly spool: Spool } => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const db = new DatabaseSync(path);
  try {
    return { db, spool: prepare(db) };
  } catch (error) {
    db.close();
    throw error;
  }
};

/** A file that is damaged, or of a newer format, is refused and left as it is. */
export const openDiskSpool = (path: string): Effect.Effect<Spool, SpoolInUse | RunnerStopped, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.try({
      try: () => open(path),
      catch: (error) => {
        if (isBusy(error)) return new SpoolInUse();
        const message = `Could not open the spool ${path}: ${causeOf(error)}`;
        return new RunnerStopped({ reason: "spool", message });
      },
    }),
    ({ db }) => Effect.sync(() => db.close()),
  ).pipe(Effect.map(({ spool }) => spool));
