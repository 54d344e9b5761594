/** Reading outside a transaction: through a long index in pages, and until a record changes. */
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type { Collection, Documents, IndexOf } from "../ports/collections.ts";
import type { Failure } from "../ports/failures.ts";
import type { Stored, StoreError } from "../ports/store.ts";
import { ThisHub } from "./hub.ts";
import type { Reader, Steps, StoreReader, UseCase } from "./transaction.ts";

const pageSize = 200;

/** The documents that have these keys, by key. Each is read once. */
export const getDocuments = Effect.fnUntraced(function* <C extends Collection>(
  read: Reader,
  collection: C,
  keys: ReadonlyArray<string>,
): Steps<Map<string, Documents[C]>> {
  const found = new Map<string, Documents[C]>();
  for (const key of new Set(keys)) {
    const document = yield* read.get(collection, key);
    if (document) found.set(key, document);
  }
  return found;
});

/** Works through an index of any length in bounded batches. The visits of one batch are committed together. */
export const forEachRecord = Effect.fnUntraced(function* <C extends Collection>(
  collection: C,
  index: IndexOf<C>,
  visit: (record: Stored<Documents[C]>) => UseCase<unknown>,
): Effect.fn.Return<void, Failure | StoreError, ThisHub> {
  const { store } = yield* ThisHub;
  let after: number | undefined;
  do {
    const batch = yield* store.scan(collection, index, { limit: pageSize, after });
    yield* Effect.forEach(batch, visit, { concurrency: "unbounded", discard: true });
    after = batch[pageSize - 1]?.position;
  } while (after !== undefined);
});

/** The first `limit` records of an index that `keep` accepts, however many others lie between them. */
export const firstThat = Effect.fnUntraced(function* <C extends Collection>(
  read: StoreReader,
  collection: C,
  index: IndexOf<C>,
  { limit, ...range }: { readonly match: string; readonly limit: number; readonly descending?: boolean },
  keep: (document: Documents[C]) => boolean,
): Steps<Array<Documents[C]>> {
  const kept: Array<Documents[C]> = [];
  let after: number | undefined;
  do {
    const size = after === undefined ? limit : pageSize;
    const page = yield* read.scan(collection, index, { ...range, limit: size, after });
    kept.push(...page.map(({ document }) => document).filter(keep));
    after = page[size - 1]?.position;
  } while (after !== undefined && kept.length < limit);
  return kept.slice(0, limit);
});

/** Returns once `holds` is true of a record, whichever hub changes it, or once `withinMs` have passed. */
export const waitForRecord = <C extends Collection>(
  collection: C,
  key: string,
  holds: (document: Documents[C] | undefined) => boolean,
  withinMs: number,
): UseCase<void> =>
  Effect.gen(function* () {
    const { store } = yield* ThisHub;
    const changed = Latch.makeUnsafe();
    yield* store.watch((changes) => {
      if (changes.some((each) => each.collection === collection && (each.key ?? key) === key)) changed.openUnsafe();
    });
    while (!holds((yield* store.get(collection, key))?.document)) yield* Effect.andThen(changed.await, changed.close);
  }).pipe(Effect.scoped, Effect.timeoutOption(withinMs), Effect.asVoid);
