/** Changes a JSON file that is a person's own, and keeps its layout, its permissions and any link to it. */
import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Settings } from "@runwarden/runner-core/terminal";
import * as Predicate from "effect/Predicate";
import { readTextIfPresent, replaceText } from "../json-file.ts";
import { causeOf } from "../thrown.ts";

/** Where a link leads, even if nothing is there yet. */
const targetOf = (path: string): string =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)))
    : path;

/** The file's new text, in its own indentation and line endings. Undefined when its meaning would not change. */
export const edited = (file: string, change: (settings: Settings) => Settings): string | undefined => {
  try {
    const text = readTextIfPresent(file) ?? "";
    const before: unknown = text.trim() === "" ? {} : JSON.parse(text);
    if (!Predicate.isObject(before)) throw new Error("it does not hold a JSON object");
    const after = change(before);
    if (JSON.stringify(after) === JSON.stringify(before)) return undefined;
    const next = `${JSON.stringify(after, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
    return text.includes("\r\n") ? next.replaceAll("\n", "\r\n") : next;
  } catch (error) {
    throw new Error(`${file} was left as it is, because it cannot be read: ${causeOf(error)}`);
  }
};

/** Returns whether it changed the file. */
export const edit = (file: string, change: (settings: Settings) => Settings): boolean => {
  const text = edited(file, change);
  if (text === undefined) return false;
  replaceText(targetOf(file), text, statSync(file, { throwIfNoEntry: false })?.mode);
  return true;
};
