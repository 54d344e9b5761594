/** Adds our hooks to an engine's settings, and takes them out, leaving all else as it is. */
import * as Predicate from "effect/Predicate";
import { type HookEngine, hookEvents } from "./hook.ts";

export type Settings = Readonly<Record<string, unknown>>;

/** Tells the hook which process fired it. It also marks a hook as ours, wherever the CLI has moved to. */
const signature = "RUNWARDEN_ENGINE_PID=$PPID RUNWARDEN_HOME=";

const quoted = (word: string): string => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A shell command that prints nothing and succeeds even after Runwarden is uninstalled. */
export const hookCommand = (engine: HookEngine, home: string, self: ReadonlyArray<string>): string =>
  `${signature}${quoted(home)} ${self.map(quoted).join(" ")} hook ${engine} >/dev/null 2>&1 || true`;

const isOurs = (hook: unknown): boolean =>
  Predicate.isObject(hook) && Predicate.isString(hook.command) && hook.command.startsWith(signature);

const groupsIn = (settings: Settings): ReadonlyArray<readonly [string, ReadonlyArray<unknown>]> => {
  const { hooks = {} } = settings;
  if (!Predicate.isObject(hooks)) throw new Error('"hooks" is not an object');
  return Object.entries(hooks).map(([event, groups]) => {
    if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`);
    return [event, groups];
  });
};

const hooksOf = (group: unknown): ReadonlyArray<unknown> =>
  Predicate.isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];

const stripped = (group: unknown): ReadonlyArray<unknown> => {
  if (!Predicate.isObject(group) || !hooksOf(group).some(isOurs)) return [group];
  const hooks = hooksOf(group).filter((hook) => !isOurs(hook));
  return hooks.length === 0 ? [] : [{ ...group, hooks }];
};

/** Throws when `hooks` does not have the shape that the engines define. */
export const withoutHooks = (settings: Settings): Settings => {
  const before = groupsIn(settings);
  const after = before.flatMap(([event, groups]) => {
    const kept = groups.flatMap(stripped);
    return kept.length === 0 && groups.length > 0 ? [] : [[event, kept] as const];
  });
  if (before.length === 0) return settings;
  const { hooks: _, ...others } = settings;
  return after.length === 0 ? others : { ...settings, hooks: Object.fromEntries(after) };
};

/** A hook that is already right keeps its place, because Codex remembers by position which hooks are trusted. */
export const withHooks = (settings: Settings, engine: HookEngine, command: string): Settings => {
  const ours = { hooks: [{ type: "command", command, timeout: 3 }] };
  const hooks = new Map(groupsIn(settings));
  for (const event of hookEvents[engine]) {
    const groups = hooks.get(event) ?? [];
    const present = groups.flatMap(hooksOf).filter(isOurs);
    const right = present.length === 1 && Predicate.isObject(present[0]) && present[0].command === command;
    if (!right) hooks.set(event, [...groups.flatMap(stripped), ours]);
  }
  return { ...settings, hooks: Object.fromEntries(hooks) };
};
