/**
 * The one lock between processes. SQLite holds it, so it ends with its holder and is never stale.
 * A checkout takes it before anything is installed, so this file imports nothing but Node.
 */
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";

const sqliteBusy = 5;

export const isBusy = (error: unknown): boolean =>
  error instanceof Error && "errcode" in error && error.errcode === sqliteBusy;

/**
 * Takes the lock, blocking for up to `waitMs`. Returns what releases it, or `undefined` if another still holds it.
 * Keep that function: the lock also ends when it is collected.
 */
export const takeFileLock = (path: string, waitMs = 0): (() => void) | undefined => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(path, { timeout: waitMs });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
};

/** Runs `work` while no other process does. */
export const withFileLock = <A>(path: string, work: () => A): A => {
  const release = takeFileLock(path, 10_000);
  if (!release) throw new Error(`another process has held ${path} for ten seconds`);
  try {
    return work();
  } finally {
    release();
  }
};
