import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "./thrown.ts";

const inputBytes = 16 * 1024 * 1024;

/** Undefined when there is no such file. */
export const readTextIfPresent = (path: string): string | undefined => {
  try {
    const found = statSync(path);
    if (!found.isFile()) throw new Error("it is not a file");
    if (found.size > inputBytes) throw new Error(`it is longer than ${inputBytes} bytes (limit inputBytes)`);
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
};

/** A reader sees the old file or the new one, never a part. By default only this user can read it. */
export const replaceText = (path: string, text: string, mode = 0o600): void => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
};

export const replaceJson = (path: string, value: unknown): void =>
  replaceText(path, `${JSON.stringify(value, null, 2)}\n`);
