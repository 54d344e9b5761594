/** The records used lately. It is exact, because every write to the file passes through it. */
import type { Collection, Documents, Store, Stored } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { absent, type Head } from "./plan.ts";
import { deriveColumns, RecordMap, type RecordName } from "./records.ts";

export interface Cache {
  readonly get: Store["Service"]["get"];
  readonly known: (name: RecordName) => Head | undefined;
  readonly wrote: (heads: RecordMap<Head>) => void;
}

interface Entry {
  readonly head: Head;
  /** Parsed once for each version and then shared, which the port allows: nobody changes a document in place. */
  stored?: Stored<unknown> | undefined;
}

/** Characters in one generation. When the young one is full it becomes the old one, whose records are dropped. */
const generationSize = 4_000_000;
const entryOverhead = 300;

const weigh = (entry: Entry | undefined): number =>
  entry === undefined ? 0 : (entry.head.content?.json.length ?? 0) + entryOverhead;

const headOf = <C extends Collection>(collection: C, stored: Stored<Documents[C]> | undefined): Head => {
  if (stored === undefined) return absent;
  const { version, position, document } = stored;
  return {
    version,
    position,
    content: { json: JSON.stringify(document), columns: deriveColumns(collection, document) },
  };
};

const storedIn = <C extends Collection>(entry: Entry, key: string): Stored<Documents[C]> | undefined => {
  const { version, position, content } = entry.head;
  entry.stored ??= content && { key, version, position, document: JSON.parse(content.json) };
  return entry.stored as Stored<Documents[C]> | undefined;
};

export const makeCache = (read: Store["Service"]["get"]): Cache => {
  let young = new RecordMap<Entry>();
  let old = new RecordMap<Entry>();
  let size = 0;
  let writes = 0;

  const keep = (name: RecordName, entry: Entry): void => {
    size += weigh(entry) - weigh(young.get(name));
    young.set(name, entry);
    if (size < generationSize) return;
    old = young;
    young = new RecordMap();
    size = 0;
  };

  const find = (name: RecordName): Entry | undefined => young.get(name) ?? old.get(name);

  const get = <C extends Collection>(collection: C, key: string): ReturnType<typeof read<C>> =>
    Effect.suspend(() => {
      const name = { collection, key };
      const entry = find(name);
      if (entry !== undefined) return Effect.succeed(storedIn<C>(entry, key));
      const writesBefore = writes;
      return Effect.map(read(collection, key), (stored) => {
        if (writes === writesBefore) keep(name, { head: headOf(collection, stored), stored });
        return stored;
      });
    });

  return {
    get,
    known: (name) => find(name)?.head,
    wrote: (heads) => {
      writes++;
      heads.forEach((name, head) => {
        // A logged event is seldom read, and would only push out the records that are.
        if (name.collection !== "events" || find(name)) keep(name, { head, stored: undefined });
      });
    },
  };
};
