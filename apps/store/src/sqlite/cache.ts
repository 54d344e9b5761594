/** The records used lately. It is exact, because every write to the file passes through it. */
import type { Collection, Documents, Store, Stored } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { type Content, idOf } from "../sql/change-set.ts";
import { absent, type Head } from "../sql/plan.ts";
import { deriveColumns } from "../sql/rows.ts";

export interface Cache {
  readonly get: Store["Service"]["get"];
  readonly known: (id: string) => Head | undefined;
  readonly wrote: (heads: ReadonlyMap<string, Head>) => void;
}

/** Characters in one generation. When the young one is full it becomes the old one, whose records are dropped. */
const generationSize = 8_000_000;
const entryOverhead = 300;

const parsed = new WeakMap<Content, unknown>();

/** Parsed once for each version and then shared, which the port allows: nobody changes a document in place. */
const documentOf = <C extends Collection>(content: Content): Documents[C] => {
  if (!parsed.has(content)) parsed.set(content, JSON.parse(content.json));
  return parsed.get(content) as Documents[C];
};

export const makeCache = (read: Store["Service"]["get"]): Cache => {
  let young = new Map<string, Head>();
  let old = new Map<string, Head>();
  let size = 0;
  let writes = 0;

  const weigh = (id: string, head: Head | undefined): number =>
    head === undefined ? 0 : id.length + (head.content?.json.length ?? 0) + entryOverhead;

  const keep = (id: string, head: Head): void => {
    size += weigh(id, head) - weigh(id, young.get(id));
    young.set(id, head);
    if (size < generationSize) return;
    [old, young, size] = [young, new Map(), 0];
  };

  const known = (id: string): Head | undefined => young.get(id) ?? old.get(id);

  const get = <C extends Collection>(collection: C, key: string): ReturnType<typeof read<C>> =>
    Effect.suspend(() => {
      const id = idOf(collection, key);
      const head = known(id);
      if (head !== undefined) {
        const { version, position, content } = head;
        return Effect.succeed(content && { key, version, position, document: documentOf<C>(content) });
      }
      const writesBefore = writes;
      return Effect.map(read(collection, key), (stored) => {
        if (writes === writesBefore) keep(id, headOf(collection, stored));
        return stored;
      });
    });

  return {
    get,
    known,
    wrote: (heads) => {
      writes++;
      for (const [id, head] of heads) {
        // A record that nobody has read, such as a logged event, would only push out those that are read.
        if (known(id) !== undefined) keep(id, head);
      }
    },
  };
};

const headOf = <C extends Collection>(collection: C, stored: Stored<Documents[C]> | undefined): Head => {
  if (stored === undefined) return absent;
  const { version, position, document } = stored;
  return {
    version,
    position,
    content: { json: JSON.stringify(document), columns: deriveColumns(collection, document) },
  };
};
