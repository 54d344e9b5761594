import { resolve } from "node:path";
import { option } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { defaultDatabase } from "./home.ts";
import { readRecord } from "./records.ts";

export const isPostgres = (db: string): boolean => /^postgres(ql)?:\/\//.test(db);

export const sqliteFlag = option("PATH", "The SQLite file. Default: the one that this home's hub last used.");

export const sqliteFile = (home: string, given: string | undefined): string => {
  const db = given ?? readRecord(home, "hub")?.db;
  if (db === null || isPostgres(db ?? ""))
    throw misuse("This works on a SQLite file; name one with --db. PostgreSQL is backed up with pg_dump.");
  return resolve(db ?? defaultDatabase(home));
};
