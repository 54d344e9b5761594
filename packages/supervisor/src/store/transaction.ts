/** Load, decide, commit, and start again on a conflict. Whatever was read is checked again inside the write. */
import * as Effect from "effect/Effect";
import { type Failure, fail } from "../failures.ts";
import { type Hub, Instance } from "../instance.ts";
import type { Change, Scan, Stored, StoreError } from "../ports/store.ts";
import type { Collection, Documents, IndexOf } from "./collections.ts";

export type Step<A> = Effect.Effect<A, Failure | StoreError>;
/** What a generator that makes a Step returns. Declare it once: a generator function is slow to create. */
export type Steps<A> = Effect.fn.Return<A, Failure | StoreError>;
export type UseCase<A> = Effect.Effect<A, Failure | StoreError, Instance>;

export interface Reader {
  readonly hub: Hub;
  readonly now: number;
  readonly get: <C extends Collection>(collection: C, key: string) => Step<Documents[C] | undefined>;
}

export interface Tx extends Reader {
  /** False until a conflict has shown that a guess about what is absent was wrong. */
  readonly retried: boolean;
  /** Takes a record that a scan gave in place of reading it. It is checked like any other, and read on a retry. */
  readonly assume: <C extends Collection>(collection: C, record: Stored<Documents[C]>) => void;
  /** A record that was not read first must be absent. */
  readonly put: <C extends Collection>(collection: C, key: string, document: Documents[C]) => void;
  readonly delete: (collection: Collection, key: string) => void;
  readonly append: <C extends Collection>(collection: C, key: string, document: Documents[C]) => void;
}

/** A change in the making. `put` and `append` pair each collection with its document type, which a map cannot. */
interface Entry {
  op: Change["op"];
  readonly collection: Collection;
  readonly key: string;
  readonly version: number;
  document: unknown;
}

const begin = (hub: Hub, now: number, retried: boolean): { tx: Tx; changes: ReadonlyArray<Change> } => {
  const entries: Array<Entry> = [];
  const tables = new Map<Collection, Map<string, Entry>>();
  const find = (collection: Collection, key: string): Entry | undefined => tables.get(collection)?.get(key);
  const enter = (op: Change["op"], collection: Collection, key: string, version: number, document: unknown): void => {
    const entry = { op, collection, key, version, document };
    entries.push(entry);
    tables.set(collection, (tables.get(collection) ?? new Map<string, Entry>()).set(key, entry));
  };
  const write = (op: Change["op"], collection: Collection, key: string, document?: unknown): void => {
    const known = find(collection, key);
    if (known) [known.op, known.document] = [op, document];
    else enter(op, collection, key, 0, document);
  };
  const tx: Tx = {
    hub,
    now,
    retried,
    get: <C extends Collection>(collection: C, key: string) =>
      Effect.suspend(() => {
        const known = find(collection, key);
        if (known) return Effect.succeed(known.document as Documents[C] | undefined);
        return Effect.map(hub.store.get(collection, key), (stored) => {
          enter("check", collection, key, stored?.version ?? 0, stored?.document);
          return stored?.document;
        });
      }),
    assume: (collection, { key, version, document }) => {
      if (!retried) enter("check", collection, key, version, document);
    },
    put: (collection, key, document) => write("put", collection, key, document),
    delete: (collection, key) => write(find(collection, key)?.version ? "delete" : "check", collection, key),
    append: (collection, key, document) => write("append", collection, key, document),
  };
  return { tx, changes: entries as ReadonlyArray<Change> };
};

const maxTries = 200;

/** `body` may run several times, so it must do nothing but read and write through `tx`. */
export const transact = <A>(body: (tx: Tx) => Step<A>, turn?: string): UseCase<A> =>
  Instance.use((hub) => {
    const attempt = (tries: number): Step<A> =>
      Effect.flatMap(hub.store.now, (now) => {
        const { tx, changes } = begin(hub, now, tries > 1);
        return Effect.flatMap(body(tx), (result): Step<A> => {
          if (changes.every((change) => change.op === "check")) return Effect.succeed(result);
          return Effect.matchEffect(hub.store.commit(changes), {
            onSuccess: () => Effect.succeed(result),
            onFailure: (error): Step<A> => {
              if (error._tag === "StoreError") return Effect.fail(error);
              if (tries < maxTries) return attempt(tries + 1);
              return fail("unavailable", `Too many writers contend for ${error.collection} ${error.key}. Try again.`);
            },
          });
        });
      });
    return turn === undefined ? attempt(1) : hub.inTurn(turn, attempt(1));
  });

/** Reads that nothing is checked against. */
export const reader: UseCase<Reader> = Instance.use((hub) =>
  Effect.map(hub.store.now, (now) => ({
    hub,
    now,
    get: (collection, key) => Effect.map(hub.store.get(collection, key), (stored) => stored?.document),
  })),
);

export const scanDocuments = <C extends Collection>(
  hub: Hub,
  collection: C,
  index: IndexOf<C>,
  scan?: Scan,
): Step<Array<Documents[C]>> =>
  Effect.map(hub.store.scan(collection, index, scan), (records) => records.map((record) => record.document));

const batchSize = 200;

/** Works through an index of any length in bounded batches. The visits of one batch are committed together. */
export const forEachRecord = Effect.fnUntraced(function* <C extends Collection>(
  collection: C,
  index: IndexOf<C>,
  visit: (record: Stored<Documents[C]>) => UseCase<unknown>,
  match?: string,
): Effect.fn.Return<void, Failure | StoreError, Instance> {
  const { store } = yield* Instance;
  let after: number | undefined;
  do {
    const batch = yield* store.scan(collection, index, { limit: batchSize, after, match });
    yield* Effect.forEach(batch, visit, { concurrency: "unbounded", discard: true });
    after = batch[batchSize - 1]?.position;
  } while (after !== undefined);
});
