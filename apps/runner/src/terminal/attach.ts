/**
 * Puts our hooks in an engine's settings, and takes them out again. The file is a person's own, so its layout, its
 * permissions and any link to it are kept.
 */
import { existsSync, lstatSync, readlinkSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  type HookEngine,
  hookCommand,
  hookEvents,
  type Settings,
  withHooks,
  withoutHooks,
} from "@runwarden/engine-protocols/terminal";
import * as Predicate from "effect/Predicate";
import { readTextIfPresent, replaceJson, replaceText } from "../json-file.ts";
import { causeOf } from "../thrown.ts";

export interface AttachOptions {
  readonly engine: HookEngine;
  /** Runwarden's home. */
  readonly home: string;
  readonly userHome: string;
  /** The words that start this CLI from any folder. `hook ENGINE` is added to them. */
  readonly self: ReadonlyArray<string>;
  /** Read for `CLAUDE_CONFIG_DIR` and `CODEX_HOME`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

export interface AttachPlan {
  readonly file: string;
  /** Each of these hooks will run `command`. */
  readonly events: ReadonlyArray<string>;
  readonly command: string;
  /** Whether `apply` has nothing left to do. */
  readonly attached: boolean;
  /** What the person has to know or do afterwards. */
  readonly note: string;
  /** Both read the file afresh, and return whether they changed it. */
  readonly apply: () => boolean;
  readonly detach: () => boolean;
}

const places = {
  claude: {
    variable: "CLAUDE_CONFIG_DIR",
    file: "settings.json",
    note: "Sessions that are already running appear at their next prompt.",
  },
  codex: {
    variable: "CODEX_HOME",
    file: "hooks.json",
    note: "Codex will ask you to trust these hooks when it next starts. A session appears at its first prompt.",
  },
};

/** Where a link leads, even if nothing is there yet. */
const targetOf = (path: string): string =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)))
    : path;

/** The file's new text, in its own indentation and line endings. Undefined when its meaning would not change. */
const edited = (file: string, change: (settings: Settings) => Settings): string | undefined => {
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
const edit = (file: string, change: (settings: Settings) => Settings): boolean => {
  const text = edited(file, change);
  if (text === undefined) return false;
  replaceText(targetOf(file), text, statSync(file, { throwIfNoEntry: false })?.mode);
  return true;
};

const marker = (home: string, engine: HookEngine): string => join(home, `attached-${engine}.json`);

/** Whether `runwarden attach` was run for this engine and home. */
export const isAttached = (home: string, engine: HookEngine): boolean => existsSync(marker(home, engine));

/** Changes nothing. Throws, with the cause, if the settings are malformed. */
export const planAttach = ({ engine, home, userHome, self, env }: AttachOptions): AttachPlan => {
  const place = places[engine];
  const file = resolve(env?.[place.variable] || join(userHome, `.${engine}`), place.file);
  const command = hookCommand(engine, resolve(home), self);
  const add = (settings: Settings): Settings => withHooks(settings, engine, command);
  return {
    file,
    events: hookEvents[engine],
    command,
    attached: edited(file, add) === undefined && isAttached(home, engine),
    note: place.note,
    apply: () => {
      const changed = edit(file, add);
      replaceJson(marker(home, engine), { file });
      return changed;
    },
    detach: () => {
      const changed = edit(file, withoutHooks);
      rmSync(marker(home, engine), { force: true });
      return changed;
    },
  };
};
