/** A change set as it waits for its batch, and which change sets of a batch can be planned together. */
import { type Change, type Collection, collections, type Index, type ScanCheck } from "@runwarden/supervisor";
import type { Value } from "./database.ts";
import { columnsOf, deriveColumns, encodeText, RecordMap } from "./records.ts";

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

export interface ChangeSet {
  readonly changes: ReadonlyArray<EncodedChange>;
  readonly scans: ReadonlyArray<ScanCheck>;
}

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

const layoutOf = ({ collection, index }: ScanCheck): Index => {
  const layout = collections[collection].indexes[index];
  if (layout === undefined) throw new Error(`${collection} has no index named ${index}`);
  return layout;
};

/** Throws for a change set that cannot be stored, before it has any neighbours. */
export const encodeChangeSet = (changes: ReadonlyArray<Change>, scans: ReadonlyArray<ScanCheck>): ChangeSet => {
  for (const check of scans) layoutOf(check);
  const named = new RecordMap<true>();
  const encoded = changes.map((change) => {
    if (named.get(change)) throw new Error("it names a record twice");
    named.set(change, true);
    return encodeChange(change);
  });
  return { changes: encoded, scans };
};

/** Whether a change writes a record that the scan gave, or one that belongs in the scanned part of its index. */
const disturbs = (check: ScanCheck): ((change: EncodedChange) => boolean) => {
  const { where, match, order } = layoutOf(check);
  const names = columnsOf(check.collection);
  const keys = new Set(check.keys);
  const belongs = ({ columns }: Content): boolean => {
    const column = (name: string): Value | undefined => columns[names.indexOf(name)];
    const isIndexed = [where, order].every((name) => name === undefined || column(name) !== null);
    return isIndexed && (match === undefined || column(match) === encodeText(check.scan?.match ?? ""));
  };
  return ({ op, collection, key, content }) =>
    collection === check.collection && op !== "check" && (keys.has(key) || (content !== undefined && belongs(content)));
};

/**
 * Splits a batch into rounds. The database runs a round's scans before any of its writes, so a change set whose scan
 * an earlier one could disturb starts the next round.
 */
export const inRounds = (sets: ReadonlyArray<ChangeSet>): ReadonlyArray<ReadonlyArray<ChangeSet>> => {
  let round: Array<ChangeSet> = [];
  const rounds = [round];
  for (const set of sets) {
    const mustWait = set.scans.map(disturbs).some((test) => round.some(({ changes }) => changes.some(test)));
    if (mustWait) {
      round = [];
      rounds.push(round);
    }
    round.push(set);
  }
  return rounds;
};
