/** Plays a batch of change sets, in order, over the records as they stand, and says what to write for all of them. */
import { type Changed, type Collection, Conflict, type ScanCheck } from "@runwarden/supervisor";
import type { ChangeSet, Content, EncodedChange } from "./change-set.ts";
import type { Statement, Value } from "./database.ts";
import type { Queries } from "./queries.ts";
import { encodeText, RecordMap, type RecordName } from "./records.ts";

export interface Head {
  readonly version: number;
  readonly position: number;
  readonly content?: Content | undefined;
}

export const absent: Head = { version: 0, position: 0 };

export interface Plan {
  /** One for each change set. */
  readonly conflicts: ReadonlyArray<Conflict | undefined>;
  readonly statements: ReadonlyArray<Statement>;
  /** How each written record stands afterwards. */
  readonly after: RecordMap<Head>;
  readonly changed: ReadonlyArray<Changed>;
}

interface Writes {
  readonly deleted: Array<ReadonlyArray<Value>>;
  /** By position. */
  readonly kept: Map<number, { readonly change: EncodedChange; readonly version: number; readonly content: Content }>;
}

/** A bit for each column that differs, or is not known to stand. */
const changedColumns = (before: Content | undefined, after: Content): number =>
  after.columns.reduce<number>((bits, value, at) => (before?.columns[at] === value ? bits : bits | (1 << at)), 0);

const statementsFor = (
  queries: Queries,
  collection: Collection,
  { deleted, kept }: Writes,
  before: RecordMap<Head>,
): ReadonlyArray<Statement> => {
  const byChangedColumns = new Map<number, Array<ReadonlyArray<Value>>>();
  for (const [position, { change, version, content }] of kept) {
    const old = before.get(change);
    const changed = changedColumns(old?.position === position ? old.content : undefined, content);
    const rows = byChangedColumns.get(changed) ?? [];
    rows.push([position, encodeText(change.key), version, ...content.columns, content.json]);
    byChangedColumns.set(changed, rows);
  }
  const table = queries.tables[collection];
  return [...table.delete(deleted), ...[...byChangedColumns].flatMap(([changed, rows]) => table.write(changed)(rows))];
};

/** `staleScans` are the checks that failed. `counter` is the last number in use. Each change uses at most one more. */
export const plan = (
  queries: Queries,
  sets: ReadonlyArray<ChangeSet>,
  before: RecordMap<Head>,
  staleScans: ReadonlySet<ScanCheck>,
  counter: number,
): Plan => {
  const after = new RecordMap<Head>();
  const tables = new Map<Collection, Writes>();
  const changed: Array<Changed> = [];
  const headOf = (name: RecordName): Head => after.get(name) ?? before.get(name) ?? absent;
  let version = counter;

  const apply = (change: EncodedChange): void => {
    const { op, collection, key, content } = change;
    if (op === "check") return;
    if (op !== "append") changed.push({ collection, key });
    const writes: Writes = tables.get(collection) ?? { deleted: [], kept: new Map() };
    tables.set(collection, writes);
    const old = op === "append" ? absent : headOf(change);
    if (content === undefined) {
      writes.kept.delete(old.position);
      writes.deleted.push([old.position]);
      after.set(change, absent);
      return;
    }
    version++;
    const position = old.position === absent.position ? version : old.position;
    writes.kept.set(position, { change, version, content });
    after.set(change, { version, position, content });
  };

  const conflicts = sets.map(({ changes, scans }) => {
    const stale = changes.find((change) => change.op !== "append" && change.version !== headOf(change).version);
    if (stale !== undefined) return new Conflict({ collection: stale.collection, key: stale.key });
    const moved = scans.find((check) => staleScans.has(check));
    if (moved !== undefined)
      return new Conflict({ collection: moved.collection, key: moved.scan?.match ?? moved.index });
    for (const change of changes) apply(change);
    return undefined;
  });
  const statements = [...tables].flatMap(([collection, writes]) => statementsFor(queries, collection, writes, before));
  return { conflicts, statements, after, changed };
};
