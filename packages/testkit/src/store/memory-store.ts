/** A Store in memory, for tests and simulations. It keeps the whole contract except durability. */
import {
  type Change,
  type Changed,
  type Collection,
  Conflict,
  collections,
  type Documents,
  type Layout,
  type ScanCheck,
  Store,
  StoreError,
} from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Record from "effect/Record";
import { type Entry, type OrderedIndex, orderedIndex } from "./ordered-index.ts";

export interface Options {
  /** Pass `false` to share one store between several hubs. */
  readonly exclusive?: boolean;
}

interface Table<Document> {
  readonly entries: Map<string, Entry<Document>>;
  readonly indexes: Readonly<Record<string, OrderedIndex<Document>>>;
}

type Tables<Of extends Collection = Collection> = { [C in Of]?: Table<Documents[C]> };

const makeTable = <Document>(layout: Layout<Document>): Table<Document> => ({
  entries: new Map(),
  indexes: Record.map(layout.indexes, (index) => orderedIndex<Document>(index)),
});

const replace = <Document>(table: Table<Document>, key: string, entry: Entry<Document> | undefined): void => {
  const before = table.entries.get(key);
  for (const index of Object.values(table.indexes)) index.replace(before, entry);
  if (entry === undefined) table.entries.delete(key);
  else table.entries.set(key, entry);
};

/** Time comes from the `Clock` of whoever asks. */
export const make = ({ exclusive = true }: Options = {}): Effect.Effect<Store["Service"]> =>
  Effect.sync(() => {
    const tables: Tables = {};
    const watchers = new Set<{ readonly listener: (changed: ReadonlyArray<Changed>) => void }>();
    let counter = 0;

    const tableOf = <C extends Collection>(collection: C): Table<Documents[C]> => {
      const own: Tables<C> = tables;
      own[collection] ??= makeTable(collections[collection]);
      return own[collection];
    };

    const entryFor = <C extends Collection>(collection: C, key: string, given: Documents[C]): Entry<Documents[C]> => {
      const document: Documents[C] = JSON.parse(JSON.stringify(given));
      const version = ++counter;
      const position = tableOf(collection).entries.get(key)?.stored.position ?? version;
      const columns = Record.map(collections[collection].columns, (derive) => derive(document) ?? null);
      return { stored: { key, version, position, document }, columns };
    };

    const versionOf = ({ collection, key }: Change): number =>
      tableOf(collection).entries.get(key)?.stored.version ?? 0;

    const stillHolds = ({ collection, index, scan = {}, keys }: ScanCheck): boolean => {
      const found = tableOf(collection).indexes[index]?.scan(scan);
      if (found === undefined) throw new Error(`${collection} has no index named ${index}`);
      return found.length === keys.length && found.every(({ key }, at) => key === keys[at]);
    };

    /** Everything that can throw happens here, before the first write. */
    const plan = (changes: ReadonlyArray<Change>): ReadonlyArray<() => void> => {
      if (new Set(changes.map(({ collection, key }) => `${collection} ${key}`)).size < changes.length) {
        throw new Error("it names a record twice");
      }
      return changes.flatMap((change) => {
        const { collection, key } = change;
        if (change.op === "check") return [];
        if (change.op === "append" && versionOf(change) !== 0) throw new Error(`${collection} already holds ${key}`);
        const entry = change.op === "delete" ? undefined : entryFor(collection, key, change.document);
        return [() => replace(tableOf(collection), key, entry)];
      });
    };

    const commit = Effect.fnUntraced(function* (changes: ReadonlyArray<Change>, scans: ReadonlyArray<ScanCheck> = []) {
      yield* Effect.suspend((): Effect.Effect<void, Conflict | StoreError> => {
        const stale = changes.find((change) => change.op !== "append" && change.version !== versionOf(change));
        if (stale !== undefined) return Effect.fail(new Conflict({ collection: stale.collection, key: stale.key }));
        try {
          const moved = scans.find((check) => !stillHolds(check));
          if (moved !== undefined) {
            return Effect.fail(new Conflict({ collection: moved.collection, key: moved.scan?.match ?? moved.index }));
          }
          for (const write of plan(changes)) write();
          return Effect.void;
        } catch (cause) {
          return Effect.fail(new StoreError({ message: `The change set cannot be stored: ${cause}`, cause }));
        }
      });
      const changed = changes.flatMap(({ op, collection, key }) =>
        op === "put" || op === "delete" ? [{ collection, key }] : [],
      );
      if (changed.length === 0) return;
      for (const watcher of watchers) {
        yield* Effect.catchCause(
          Effect.sync(() => watcher.listener(changed)),
          (cause) => Effect.logError("A store listener threw", cause),
        );
      }
    }, Effect.uninterruptible);

    return Store.of({
      exclusive,
      get: (collection, key) => Effect.sync(() => tableOf(collection).entries.get(key)?.stored),
      scan: (collection, index, scan = {}) => Effect.sync(() => tableOf(collection).indexes[index]?.scan(scan) ?? []),
      commit,
      watch: (listener) =>
        Effect.asVoid(
          Effect.acquireRelease(
            Effect.sync(() => {
              const watcher = { listener };
              watchers.add(watcher);
              return watcher;
            }),
            (watcher) => Effect.sync(() => watchers.delete(watcher)),
          ),
        ),
      now: Clock.currentTimeMillis,
    });
  });

/** A new, empty store each time that it is built. */
export const layer = (options?: Options): Layer.Layer<Store> => Layer.effect(Store, make(options));
