import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Context } from "../command-line/command.ts";
import { writing } from "./home.ts";
import { isLive, readRecord } from "./records.ts";

const sqliteBusy = 5;

/** One hub to a home, until the returned function is called. SQLite holds the lock, so it ends with its process. */
export const lockHome = ({ home, command }: Context): (() => void) => {
  const file = join(home, "hub.lock");
  const lock = writing(file, () => new DatabaseSync(file));
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (!(error instanceof Error && "errcode" in error && error.errcode === sqliteBusy)) throw error;
    const hub = readRecord(home, "hub");
    const where = hub && isLive(hub) ? ` at ${hub.url} (process ${hub.pid})` : "";
    throw new Error(
      `A hub is already running from ${home}${where}. Use it (${command} status), stop it, or set another RUNWARDEN_HOME.`,
    );
  }
};
