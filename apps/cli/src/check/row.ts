import type { RunFacts } from "@runwarden/run-health/plain";
import { cleanText } from "@runwarden/work-report/plain";
import { fields, isObject, text } from "./fields.ts";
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

/** A 64-bit id would lose its last digits as a number, and name another run. */
const keepingBigIntegers = (_: string, value: unknown, context?: { readonly source?: string }): unknown =>
  Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;

const parse = (json: string): Record<string, unknown> => {
  let value: unknown;
  try {
    value = /\d{16}/.test(json) ? JSON.parse(json, keepingBigIntegers) : JSON.parse(json);
  } catch (error) {
    const cause = cleanText(error instanceof Error ? error.message.replace(/ \(line \d+ column \d+\)$/, "") : "", 120);
    throw new Refusal(`not valid JSON: ${cause}. Give a JSON array or one object a line, in UTF-8.`);
  }
  if (isObject(value)) return value;
  throw new Refusal(`${shown(value)} is not a run. Give an object with a status and its times.`);
};

/** One exported run, as facts. Throws a Refusal that names the field. */
export const readRow = (json: string, options: RowOptions): Row => {
  const record = parse(json);
  const keyOf = new Map<string, string>();
  for (const key in record) {
    const name = nameByKey.get(key) ?? nameByKey.get(spelling(key));
    if (!name) options.onUnknownKey(key);
    if (!name || isBlank(record[key])) continue;
    const other = keyOf.get(name);
    if (other && JSON.stringify(record[other]) !== JSON.stringify(record[key])) {
      throw new Refusal(`${shown(other)} and ${shown(key)} are one field, and differ. Export only one of them.`);
    }
    keyOf.set(name, key);
  }
  const read = <A>(name: string, reader: (value: unknown) => A): A => {
    const key = keyOf.get(name);
    return at(key?.trim() ?? name, () => reader(key && record[key]));
  };
  const run: RunFacts & Record<string, unknown> = {
    status: read("status", (value) => readStatus(value, options.statusMap)),
  };
  for (const name of keyOf.keys()) {
    const reader = readers.get(name);
    if (reader) run[name] = read(name, (value) => reader(value, options.assumeUtc));
  }
  return {
    id: keyOf.has("id") ? read("id", (value) => (typeof value === "number" ? value : text(value))) : null,
    agent: keyOf.has("agent") ? read("agent", text) : undefined,
    run,
  };
};
