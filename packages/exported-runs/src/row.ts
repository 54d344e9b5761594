import type { RunFacts } from "@runwarden/run-health/plain";
import { fields, text } from "./fields.ts";
import type { Values } from "./format.ts";
import { at, isBlank, Refusal, shown } from "./refusal.ts";
import { readStatus, type StatusMap } from "./status.ts";

export interface Row {
  readonly id: string | number | null;
  readonly agent: string | undefined;
  readonly run: RunFacts;
}

export interface RowOptions {
  readonly assumeUtc: boolean;
  readonly statusMap: StatusMap;
  onUnknownKey(key: string): void;
}

const spelling = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

const readers = new Map(Object.entries(fields));
const names = ["id", "agent", "status", ...readers.keys()];
const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The two usual spellings are there as they are, so that most keys cost one look-up. */
const nameByKey = new Map(
  names.flatMap((name) => [name, snakeCase(name), spelling(name)].map((key) => [key, name] as const)),
);

/** Our name for a host's key, in any letter case and with any of the usual separators. */
export const fieldNamed = (key: string): string | undefined => nameByKey.get(key) ?? nameByKey.get(spelling(key));

interface Given {
  readonly key: string;
  readonly value: unknown;
}

/** The values that are not blank, by our names for them. */
const byField = (values: Values, { onUnknownKey }: RowOptions): ReadonlyMap<string, Given> => {
  const given = new Map<string, Given>();
  for (const [key, value] of values) {
    const name = fieldNamed(key);
    if (!name) onUnknownKey(key);
    if (!name || isBlank(value)) continue;
    const other = given.get(name);
    if (other && JSON.stringify(other.value) !== JSON.stringify(value)) {
      throw new Refusal(`${shown(other.key)} and ${shown(key)} are one field, and differ. Export only one of them.`);
    }
    given.set(name, { key, value });
  }
  return given;
};

/** One exported run, as facts. Throws a Refusal that names the field. */
export const readRow = (values: Values, options: RowOptions): Row => {
  const given = byField(values, options);
  const read = <A>(name: string, reader: (value: unknown) => A): A => {
    const { key = name, value } = given.get(name) ?? {};
    return at(key.trim(), () => reader(value));
  };
  const run: RunFacts & Record<string, unknown> = {
    status: read("status", (value) => readStatus(value, options.statusMap)),
  };
  for (const name of given.keys()) {
    const reader = readers.get(name);
    if (reader) run[name] = read(name, (value) => reader(value, options.assumeUtc));
  }
  return {
    id: given.has("id") ? read("id", (value) => (typeof value === "number" ? value : text(value))) : null,
    agent: given.has("agent") ? read("agent", text) : undefined,
    run,
  };
};
