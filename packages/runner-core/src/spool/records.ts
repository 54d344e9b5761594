/** A spool's records in memory. Changes reach the spool together, so a crash finds a state that really was. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { causeOf } from "../wording.ts";
import type { Spool, SpoolChange } from "./spool.ts";

export interface Collection<A> {
  /** Oldest first. */
  readonly all: ReadonlyMap<string, A>;
  readonly put: (key: string, value: A) => void;
  readonly remove: (key: string) => void;
}

export interface Records {
  /** Throws if a stored record does not fit the schema. */
  readonly collection: <A>(name: string, schema: Schema.Codec<A>) => Collection<A>;
  /** Undefined once everything is stored. Otherwise the cause, and the changes wait for the next flush. */
  readonly flush: () => string | undefined;
  /** As `flush`, a microtask later, so that commands which arrived together share one write. */
  readonly flushTogether: Effect.Effect<string | undefined>;
}

const nextMicrotask = Effect.promise(() => Promise.resolve());

export const openRecords = (spool: Spool, onChange: () => void): Records => {
  const stored = new Map<string, Array<readonly [key: string, value: string]>>();
  for (const { collection, key, value } of spool.read()) {
    const rows = stored.get(collection) ?? [];
    rows.push([key, value]);
    stored.set(collection, rows);
  }
  const unsaved = new Map<string, SpoolChange>();
  let writes = 0;

  const collection = <A>(name: string, schema: Schema.Codec<A>): Collection<A> => {
    const decode = Schema.decodeUnknownSync(Schema.fromJsonString(schema));
    const all = new Map((stored.get(name) ?? []).map(([key, value]) => [key, decode(value)]));
    stored.delete(name);
    const change = (key: string, value: string | undefined): void => {
      unsaved.set(`${name}/${key}`, { collection: name, key, value });
      onChange();
    };
    return {
      all,
      put: (key, value) => {
        all.set(key, value);
        change(key, JSON.stringify(value));
      },
      remove: (key) => {
        if (all.delete(key)) change(key, undefined);
      },
    };
  };

  const flush = (): string | undefined => {
    try {
      if (unsaved.size === 0) return undefined;
      spool.write([...unsaved.values()]);
      unsaved.clear();
      writes += 1;
      return undefined;
    } catch (error) {
      return `the runner cannot write its spool: ${causeOf(error)}`;
    }
  };

  const flushTogether = Effect.suspend(() => {
    if (unsaved.size === 0) return Effect.undefined;
    const writesBefore = writes;
    return Effect.map(nextMicrotask, () => (writes > writesBefore ? undefined : flush()));
  });

  return { collection, flush, flushTogether };
};
