import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as Predicate from "effect/Predicate";

const sqliteBusy = 5;

export const isBusy = (error: unknown): boolean =>
  Predicate.hasProperty(error, "errcode") && error.errcode === sqliteBusy;

/** Runs `work` while no other process does. SQLite takes the lock, so it ends with its holder and is never stale. */
export const withFileLock = <A>(path: string, work: () => A): A => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(path, { timeout: 10_000 });
  try {
    lock.exec("BEGIN IMMEDIATE");
    return work();
  } finally {
    lock.close();
  }
};
