import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Collection, Documents, IndexOf } from "./collections.ts";

/** Documents are plain JSON, and nobody changes one in place. */
export interface Stored<Document> {
  readonly key: string;
  /** Above 0, and changed by every write. It never repeats for a key, even after a delete. */
  readonly version: number;
  /** Grows with the order in which records were created, within a change set too. An update keeps it. */
  readonly position: number;
  readonly document: Document;
}

/** `version` is the one that was read, or 0 for "absent". A change set names each record at most once. */
export type Change = {
  readonly [C in Collection]: { readonly collection: C; readonly key: string } & (
    | { readonly op: "put"; readonly version: number; readonly document: Documents[C] }
    | { readonly op: "delete"; readonly version: number }
    /** Writes nothing: the change set holds only if this record is still as it was read. */
    | { readonly op: "check"; readonly version: number }
    /** Adds a record whose key the rest of the change set makes unique, so no version is compared. */
    | { readonly op: "append"; readonly document: Documents[C] }
  );
}[Collection];

/** Records come in order of the index's `order` column, if it has one, and then of position. */
export interface Scan {
  /** The value of the index's `match` column; required if it has one. */
  readonly match?: string;
  /** Only records whose `order` column is at most this. */
  readonly upTo?: number;
  /** Continue after the record with this position. Only for an index with no `order` column. */
  readonly after?: number;
  readonly descending?: boolean;
  readonly limit?: number;
}

/**
 * A change set holds only if this scan, run just before it, still gives exactly these keys in this order. If not, the
 * `Conflict`'s key is the scan's `match`, or else the index. It compares no versions: `check` changes do that.
 */
export interface ScanCheck {
  readonly collection: Collection;
  readonly index: string;
  readonly scan?: Scan | undefined;
  readonly keys: ReadonlyArray<string>;
}

/** A record that was put or deleted. Without `key`, anything in the collection may have been. */
export interface Changed {
  readonly collection: Collection;
  readonly key?: string;
}

export class Conflict extends Data.TaggedError("Conflict")<{ readonly collection: Collection; readonly key: string }> {}

/** From `commit`, it does not prove that nothing was stored: a reply can be lost. */
export class StoreError extends Data.TaggedError("StoreError")<{
  readonly message: string;
  readonly cause?: unknown;
}> {}

export class Store extends Context.Service<
  Store,
  {
    /** True when no other hub can have this store open, so the leases of all others are dead. */
    readonly exclusive: boolean;
    readonly get: <C extends Collection>(
      collection: C,
      key: string,
    ) => Effect.Effect<Stored<Documents[C]> | undefined, StoreError>;
    readonly scan: <C extends Collection>(
      collection: C,
      index: IndexOf<C>,
      scan?: Scan,
    ) => Effect.Effect<ReadonlyArray<Stored<Documents[C]>>, StoreError>;
    /** Applies all of the changes or none. It succeeds only once they are durable. A wrapper must pass `scans` on. */
    readonly commit: (
      changes: ReadonlyArray<Change>,
      scans?: ReadonlyArray<ScanCheck>,
    ) => Effect.Effect<void, Conflict | StoreError>;
    /** Calls the listener after each commit by any hub, until the scope closes. Appends and checks are not told. */
    readonly watch: (listener: (changed: ReadonlyArray<Changed>) => void) => Effect.Effect<void, never, Scope.Scope>;
    /** Epoch milliseconds on the clock that all hubs of this store share. */
    readonly now: Effect.Effect<number, StoreError>;
  }
>()("@runwarden/supervisor/Store") {}
