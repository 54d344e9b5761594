/** How a record is named, and how it is laid out as a row. */
import { type Collection, collections, type Documents, type Stored } from "@runwarden/supervisor";
import * as Record from "effect/Record";
import type { Row, Value } from "./database.ts";

export interface RecordName {
  readonly collection: Collection;
  readonly key: string;
}

/** A map from a record's collection and key. One joined string would have to be built and hashed for each lookup. */
export class RecordMap<Value> {
  readonly #tables = new Map<Collection, Map<string, Value>>();

  get({ collection, key }: RecordName): Value | undefined {
    return this.#tables.get(collection)?.get(key);
  }

  set({ collection, key }: RecordName, value: Value): void {
    const table = this.#tables.get(collection);
    if (table) table.set(key, value);
    else this.#tables.set(collection, new Map<string, Value>().set(key, value));
  }

  forEach(visit: (name: RecordName, value: Value) => void): void {
    for (const [collection, table] of this.#tables) for (const [key, value] of table) visit({ collection, key }, value);
  }
}

export const collectionNames: ReadonlyArray<Collection> = Record.keys(collections);

const mayNeedEscapes = /["\\\p{Cc}\p{Cs}]/u;

/** Text as it stands inside a JSON string, because SQL text cannot hold NUL or half of a surrogate pair. */
export const encodeText = (text: string): string =>
  mayNeedEscapes.test(text) ? JSON.stringify(text).slice(1, -1) : text;

export const decodeText = (text: string): string => (text.includes("\\") ? JSON.parse(`"${text}"`) : text);

const columnNames = Record.map(collections, (layout) => Object.keys(layout.columns));

/** The names of a collection's derived columns. */
export const columnsOf = (collection: Collection): ReadonlyArray<string> => columnNames[collection];

/** In the order of `columnsOf`. */
export const deriveColumns = <C extends Collection>(collection: C, document: Documents[C]): ReadonlyArray<Value> =>
  Object.values(collections[collection].columns).map((derive) => {
    const value = derive(document);
    if (typeof value === "string") return encodeText(value);
    return Number.isFinite(value) ? value : null;
  });

export const decodeRow = <Document>(row: Row): Stored<Document> => ({
  key: decodeText(String(row.key)),
  version: Number(row.version),
  position: Number(row.position),
  document: JSON.parse(String(row.document)),
});
