import type { Change, Collection } from "@runwarden/supervisor";
import type { Value } from "./database.ts";
import { deriveColumns } from "./rows.ts";

export interface Content {
  readonly json: string;
  readonly columns: ReadonlyArray<Value>;
}

export interface EncodedChange {
  readonly op: Change["op"];
  readonly collection: Collection;
  readonly key: string;
  /** One string for the collection and the key. */
  readonly id: string;
  readonly version: number | undefined;
  readonly content: Content | undefined;
}

export type ChangeSet = ReadonlyArray<EncodedChange>;

export const idOf = (collection: Collection, key: string): string => `${collection} ${key}`;

const encodeChange = (change: Change): EncodedChange => ({
  op: change.op,
  collection: change.collection,
  key: change.key,
  id: idOf(change.collection, change.key),
  version: change.op === "append" ? undefined : change.version,
  content:
    change.op === "put" || change.op === "append"
      ? { json: JSON.stringify(change.document), columns: deriveColumns(change.collection, change.document) }
      : undefined,
});

/** Throws for a change set that cannot be stored, before it has any neighbours. */
export const encodeChanges = (changes: ReadonlyArray<Change>): ChangeSet => {
  const encoded = changes.map(encodeChange);
  if (new Set(encoded.map(({ id }) => id)).size < encoded.length) throw new Error("it names a record twice");
  return encoded;
};
