/** Between documents and rows. */
import { type Collection, collections, type Documents, type Stored } from "@runwarden/supervisor";
import * as Record from "effect/Record";
import type { Row, Value } from "./database.ts";

export const collectionNames: ReadonlyArray<Collection> = Record.keys(collections);

const mayNeedEscapes = /["\\\p{Cc}\p{Cs}]/u;

/** Text as it stands inside a JSON string, because SQL text cannot hold NUL or half of a surrogate pair. */
export const encodeText = (text: string): string =>
  mayNeedEscapes.test(text) ? JSON.stringify(text).slice(1, -1) : text;

export const decodeText = (text: string): string => (text.includes("\\") ? JSON.parse(`"${text}"`) : text);

const derivations = Record.map(collections, (layout) => Object.keys(layout.columns));

/** The names of a collection's derived columns. */
export const columnsOf = (collection: Collection): ReadonlyArray<string> => derivations[collection];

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
