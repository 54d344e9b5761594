/** Load, decide, commit, and start again on a conflict. Whatever was read or scanned is checked again inside the write. */
import * as Effect from "effect/Effect";
import { type Collection, collections, type Documents, type IndexOf } from "../ports/collections.ts";
import { type Failure, fail } from "../ports/failures.ts";
import type { Change, Conflict, Scan, ScanCheck, Stored, StoreError } from "../ports/store.ts";
import { type Hub, ThisHub } from "./hub.ts";

export type Step<A> = Effect.Effect<A, Failure | StoreError>;
/** What a generator that makes a Step returns. Declare it once: a generator function is slow to create. */
export type Steps<A> = Effect.fn.Return<A, Failure | StoreError>;
export type UseCase<A, Needs = never> = Effect.Effect<A, Failure | StoreError, ThisHub | Needs>;

type Get = <C extends Collection>(collection: C, key: string) => Step<Documents[C] | undefined>;
type Put = <C extends Collection>(collection: C, key: string, document: Documents[C]) => void;

export interface Found<C extends Collection> {
  readonly key: string;
  readonly document: Documents[C];
}

export interface Reader {
  readonly hub: Hub;
  readonly now: number;
  readonly get: Get;
  readonly scan: <C extends Collection>(collection: C, index: IndexOf<C>, scan?: Scan) => Step<ReadonlyArray<Found<C>>>;
}

/** It reads straight from the store, so its scans give positions to go on from. */
export interface StoreReader extends Reader {
  readonly scan: ThisHub["Service"]["store"]["scan"];
}

/** Its reads and scans see its own writes. */
export interface Tx extends Reader {
  /** For what may be out of date by the time of the commit, at no harm. */
  readonly unchecked: StoreReader;
  readonly put: Put;
  /** As `put`, for a key that is certainly new, which saves a read. */
  readonly insert: Put;
  /** As `insert`, for a key that another write of this transaction makes unique, which saves the check too. */
  readonly append: Put;
  readonly delete: (collection: Collection, key: string) => void;
}

/** A change in the making. `Tx` pairs each collection with its document type, which a map cannot. */
interface Entry {
  op: Change["op"];
  readonly collection: Collection;
  readonly key: string;
  /** Undefined for a record that was written without being read. */
  version: number | undefined;
  /** Undefined for a record that is new, or has not been read. */
  position?: number | undefined;
  document: unknown;
}

/** Finds what a record that was written without being read is to replace. */
const readVersion = (store: ThisHub["Service"]["store"], entry: Entry): Step<void> =>
  Effect.map(store.get(entry.collection, entry.key), (stored) => {
    entry.version = stored?.version ?? 0;
    entry.position = stored?.position;
  });

const readerOf = (hub: ThisHub["Service"], now: number): StoreReader => ({
  hub,
  now,
  get: (collection, key) => Effect.map(hub.store.get(collection, key), (stored) => stored?.document),
  scan: hub.store.scan,
});

/** What a scan gives once this transaction's writes are taken into account. New records are the newest. */
const withOwnWrites = <C extends Collection>(
  collection: C,
  index: IndexOf<C>,
  scan: Scan,
  scanned: ReadonlyArray<string>,
  entries: ReadonlyMap<string, Entry>,
): ReadonlyArray<Found<C>> => {
  const { columns, indexes } = collections[collection];
  const { where, match, order } = indexes[index] ?? {};
  const cell = (column: string | undefined, { document }: Found<C>): string | number | null =>
    column === undefined ? 0 : (columns[column]?.(document) ?? null);
  const positionOf = ({ key }: Found<C>): number => entries.get(key)?.position ?? Number.MAX_SAFE_INTEGER;
  const liesBeyond = (found: Found<C>, after: number): boolean =>
    scan.descending ? positionOf(found) < after : positionOf(found) > after;
  const belongs = (found: Found<C>): boolean =>
    (scan.after === undefined || liesBeyond(found, scan.after)) &&
    [where, order].every((column) => cell(column, found) !== null) &&
    (match === undefined || cell(match, found) === scan.match) &&
    Number(cell(order, found)) <= (scan.upTo ?? Number.POSITIVE_INFINITY);

  const written = [...entries.values()].filter(({ op }) => op !== "check").map(({ key }) => key);
  const oldestFirst = [...new Set([...scanned, ...written])]
    .map((key) => ({ key, document: entries.get(key)?.document }))
    .filter((found): found is Found<C> => found.document !== undefined)
    .filter(belongs)
    .sort((a, b) => Number(cell(order, a)) - Number(cell(order, b)) || positionOf(a) - positionOf(b));
  return (scan.descending ? oldestFirst.reverse() : oldestFirst).slice(0, scan.limit);
};

const absent = { version: 0 };

interface Attempt {
  readonly tx: Tx;
  readonly entries: ReadonlyArray<Entry>;
  readonly scans: ReadonlyArray<ScanCheck>;
}

const begin = (hub: ThisHub["Service"], now: number, isFirstTry: boolean, given: Given | undefined): Attempt => {
  const entries: Array<Entry> = [];
  const scans: Array<ScanCheck> = [];
  const tables = new Map<Collection, Map<string, Entry>>();
  const tableOf = (collection: Collection): Map<string, Entry> => {
    const table = tables.get(collection) ?? new Map<string, Entry>();
    tables.set(collection, table);
    return table;
  };
  const enter = (collection: Collection, key: string, read: Partial<Stored<unknown>>): Entry => {
    const known = tableOf(collection).get(key);
    if (known) return known;
    const { version, position, document } = read;
    const entry: Entry = { op: "check", collection, key, version, position, document };
    entries.push(entry);
    tableOf(collection).set(key, entry);
    return entry;
  };
  const write =
    (op: Change["op"], unreadVersion: 0 | undefined) => (collection: Collection, key: string, document?: unknown) => {
      Object.assign(enter(collection, key, { version: unreadVersion }), { op, document });
    };
  const get = <C extends Collection>(collection: C, key: string): Step<Documents[C] | undefined> =>
    Effect.suspend(() => {
      const documentOf = (entry: Entry): Documents[C] | undefined => entry.document as Documents[C] | undefined;
      if (tableOf(collection).has(key)) return Effect.succeed(documentOf(enter(collection, key, absent)));
      return Effect.map(hub.store.get(collection, key), (stored) =>
        documentOf(enter(collection, key, stored ?? absent)),
      );
    });

  if (given && isFirstTry) enter(given.collection, given.record.key, given.record);
  const tx: Tx = {
    hub,
    now,
    unchecked: readerOf(hub, now),
    get,
    scan: (collection, index, asked = {}) =>
      Effect.gen(function* () {
        const written = [...tableOf(collection).values()].filter(({ op }) => op !== "check");
        for (const entry of written) if (entry.version === undefined) yield* readVersion(hub.store, entry);
        // Each stored record that has been written may have left the index, and made room for one more.
        const spare = written.filter(({ version }) => version !== 0).length;
        const scan = asked.limit === undefined ? asked : { ...asked, limit: asked.limit + spare };
        const records = yield* hub.store.scan(collection, index, scan);
        const keys = records.map((record) => enter(collection, record.key, record).key);
        scans.push({ collection, index, scan, keys });
        return withOwnWrites(collection, index, asked, keys, tableOf(collection));
      }),
    put: write("put", undefined),
    insert: write("put", 0),
    append: write("append", 0),
    delete: write("delete", undefined),
  };
  return { tx, entries, scans };
};

const commit = Effect.fnUntraced(function* ({ store }: ThisHub["Service"], { entries, scans }: Attempt) {
  for (const entry of entries) {
    if (entry.version === undefined) yield* readVersion(store, entry);
    if (entry.op === "delete" && entry.version === 0) entry.op = "check";
  }
  if (entries.some(({ op }) => op !== "check")) yield* store.commit(entries as ReadonlyArray<Change>, scans);
});

const maxTries = 200;

/** A record that the caller has just scanned. It stands in for the first read of it, and is checked like any other. */
interface Given {
  readonly collection: Collection;
  readonly record: Stored<unknown>;
}

export interface TransactOptions {
  /** Transactions of one hub with the same turn run one at a time, which saves retries on a contended record. */
  readonly turn?: string;
  readonly given?: Given;
}

/** `body` may run several times, so it must do nothing but read and write through `tx`. */
export const transact = <A>(body: (tx: Tx) => Step<A>, { turn, given }: TransactOptions = {}): UseCase<A> =>
  ThisHub.use((hub) => {
    const run = (tries: number): Step<A> =>
      Effect.flatMap(hub.store.now, (now) => {
        const attempt = begin(hub, now, tries === 1, given);
        const committed: Effect.Effect<A, Failure | StoreError | Conflict> = Effect.tap(body(attempt.tx), () =>
          commit(hub, attempt),
        );
        return Effect.catch(committed, (error): Step<A> => {
          if (error._tag !== "Conflict") return Effect.fail(error);
          if (tries < maxTries) return run(tries + 1);
          return fail("unavailable", `Too many writers contend for ${error.collection} ${error.key}. Try again.`);
        });
      });
    return turn === undefined ? run(1) : hub.inTurn(turn, run(1));
  });

/** Reads that nothing is checked against. */
export const reader: UseCase<StoreReader> = ThisHub.use((hub) =>
  Effect.map(hub.store.now, (now) => readerOf(hub, now)),
);

export const scanDocuments = <C extends Collection>(
  read: Reader,
  collection: C,
  index: IndexOf<C>,
  scan?: Scan,
): Step<Array<Documents[C]>> =>
  Effect.map(read.scan(collection, index, scan), (records) => records.map((record) => record.document));
