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

class NewerFormat extends Error {}

/** Damage that is found here is named with its file. Found later, it would be a record that makes no sense. */
const requireIntact = (db: DatabaseSync): void => {
  const verdict = String(db.prepare("PRAGMA quick_check(1)").get()?.quick_check);
  if (verdict !== "ok") throw new Error(verdict);
  const garbled = db.prepare("SELECT collection FROM records WHERE NOT json_valid(value) LIMIT 1").get();
  if (garbled) throw new Error(`a record in ${garbled.collection} is garbled`);
};

const fixFor = (error: unknown): string => {
  if (error instanceof NewerFormat) return "Upgrade Runwarden.";
  if (/readonly|read-only|unable to open|permission denied|disk is full|no space/i.test(causeOf(error))) {
    return "Make it and its folder writable for this user, with room to grow.";
  }
  return "It is damaged. Move it and its -wal file away, and start the runner again. What the hub was not yet told is lost.";
};

const prepare = (db: DatabaseSync): Spool => {
  // On macOS, a plain fsync stops at the drive's cache.
  db.exec("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON");
  // Exclusive mode never lets go of a lock, and the system does when the process dies.
  db.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  const found = Number(db.prepare("PRAGMA user_version").get()?.user_version);
  if (found > format) throw new NewerFormat(`it has format ${found} and this runner reads ${format}`);
  if (found === 0) {
    db.exec(`CREATE TABLE records (
      collection TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (collection, key)
    ); PRAGMA user_version = ${format}`);
  }
  requireIntact(db);
  db.exec("COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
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
        const message = `Could not open the spool ${path}: ${causeOf(error)}. ${fixFor(error)}`;
        return new RunnerStopped({ reason: "spool", message });
      },
    }),
    ({ db }) => Effect.sync(() => db.close()),
  ).pipe(Effect.map(({ spool }) => spool));
