/** Which database a command means: its `--db`, then RUNWARDEN_DB, then the home's. No refusal repeats a URL. */
import { resolve } from "node:path";
import type { Context } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { defaultDatabase } from "./home.ts";
import { readRecord } from "./records.ts";

export const isPostgres = (db: string): boolean => /^postgres(ql)?:\/\//i.test(db.trim());

/** Taken for a path, each would become a file with a password in its name. */
const mistypedAddresses = [/:\/\//, /^\W*postgres(ql)?:/i, /^[^/]*:.*@/, /(^|[\s;])(host|dbname|user|password)\s*=/i];

/** Undefined when the user named none. */
export const namedDatabase = (flag: string | undefined, context: Context): string | undefined => {
  const db = flag ?? context.database;
  if (db === undefined || isPostgres(db) || !mistypedAddresses.some((form) => form.test(db))) return db;
  const source = flag === undefined ? "RUNWARDEN_DB" : "--db";
  throw misuse(`${source} must be a SQLite path, or a URL such as postgres://USER:PASSWORD@HOST/DATABASE.`);
};

/** By default, the file that the home's hub last used. */
export const sqliteFile = (home: string, named: string | undefined): string => {
  const db = named ?? readRecord(home, "hub")?.db;
  if (db === null || isPostgres(db ?? ""))
    throw misuse("This works on a SQLite file; name one with --db. PostgreSQL is backed up with pg_dump.");
  return resolve(db ?? defaultDatabase(home));
};
