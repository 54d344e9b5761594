import type { Change, Collection } from "@runwarden/supervisor";
import type { Value } from "./database.ts";
import { RecordMap } from "./record-map.ts";
import { deriveColumns } from "./rows.ts";

export interface Content {
  readonly json: string;
  readonly columns: ReadonlyArray<Value>;
}

export interface EncodedChange {
  readonly op: Change["op"];
  readonly collection: Collection;
  readonly key: string;
  readonly version: number | undefined;
  readonly content: Content | undefined;
}

export type ChangeSet = ReadonlyArray<EncodedChange>;

const encodeChange = (change: Change): EncodedChange => ({
  op: change.op,
  collection: change.collection,
  key: change.key,
  version: change.op === "append" ? undefined : change.version,
  content:
    change.op === "put" || change.op === "append"
      ? { json: JSON.stringify(change.document), columns: deriveColumns(change.collection, change.document) }
      : undefined,
});

/** Throws for a change set that cannot be stored, before it has any neighbours. */
export const encodeChanges = (changes: ReadonlyArray<Change>): ChangeSet => {
  const named = new RecordMap<true>();
  return changes.map((change) => {
    if (named.get(change)) throw new Error("it names a record twice");
    named.set(change, true);
    return encodeChange(change);
  });
};
