/** The folder that holds this user's state, and private files in it. */
import { chmodSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { hasCode } from "../command-line/failure.ts";

export const homeFolder = ({ RUNWARDEN_HOME, XDG_DATA_HOME = "" }: NodeJS.ProcessEnv): string => {
  if (RUNWARDEN_HOME) return resolve(RUNWARDEN_HOME);
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "runwarden");
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), ".local", "share"), "runwarden");
};

export const defaultDatabase = (home: string): string => join(home, "runwarden.db");

/** Also closes a folder that the user made beforehand. */
export const prepareHome = (home: string): void => {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  chmodSync(home, 0o700);
};

export const readText = (path: string): string => new TextDecoder().decode(readFileSync(path));

export const readIfPresent = (path: string): string | undefined => {
  try {
    return readText(path);
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
};

const place = (path: string, text: string, move: typeof linkSync): void => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
    move(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
};

/** A reader sees the old file or the new one, and only this user can read it. */
export const writePrivately = (path: string, text: string): void => place(path, text, renameSync);

export const readLine = (path: string): string | undefined => readIfPresent(path)?.trim() || undefined;

/** The file's line, made on first use. Of two processes that race, both get the winner's. */
export const remembered = (path: string, make: () => string): string => {
  const known = readIfPresent(path);
  if (known?.trim()) return known.trim();
  try {
    place(path, make(), known === undefined ? linkSync : renameSync);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
  return readText(path).trim();
};
