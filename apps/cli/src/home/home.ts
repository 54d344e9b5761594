/** The folder that holds this user's state, and private files in it. */
import { accessSync, chmodSync, constants, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { hasCode, messageOf } from "../command-line/failure.ts";
import { readText } from "../command-line/input.ts";

export const homeFolder = ({ RUNWARDEN_HOME, XDG_DATA_HOME = "" }: NodeJS.ProcessEnv): string => {
  if (RUNWARDEN_HOME) return resolve(RUNWARDEN_HOME);
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "runwarden");
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), ".local", "share"), "runwarden");
};

export const defaultDatabase = (home: string): string => join(home, "runwarden.db");

const cannotWrite = (path: string, error: unknown): Error =>
  new Error(
    `Cannot write ${path}: ${messageOf(error)}. Make it writable for this user, or set RUNWARDEN_HOME to a folder that is.`,
    { cause: error },
  );

/** Runs `work`, which changes `path`. A failure names the path and the fix. */
export const writing = <A>(path: string, work: () => A): A => {
  try {
    return work();
  } catch (error) {
    throw cannotWrite(path, error);
  }
};

/** Also closes a folder that the user made beforehand. */
export const prepareHome = (home: string): void =>
  writing(home, () => {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
    chmodSync(home, 0o700);
  });

export const readIfPresent = (path: string): string | undefined => {
  try {
    return readText(path);
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw new Error(`Cannot read ${path}: ${messageOf(error)}. Correct it or its permissions, or move it away.`);
  }
};

const place = (path: string, text: string, move: (draft: string, path: string) => void): void =>
  writing(path, () => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const draft = `${path}.${process.pid}.tmp`;
    try {
      writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
      move(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });

const linkUnlessPresent = (draft: string, path: string): void => {
  try {
    linkSync(draft, path);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
};

/** A reader sees the old file or the new one, and only this user can read it. */
export const writePrivately = (path: string, text: string): void => place(path, text, renameSync);

export const readLine = (path: string): string | undefined => readIfPresent(path)?.trim() || undefined;

/** The file's line, made on first use. Of two processes that race, both get the winner's. */
export const remembered = (path: string, make: () => string): string => {
  const known = readIfPresent(path);
  if (known?.trim()) return known.trim();
  place(path, make(), known === undefined ? linkUnlessPresent : renameSync);
  return readText(path).trim();
};
