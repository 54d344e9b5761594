/**
 * The Store in the SQLite storage of a Cloudflare Durable Object, beside any tables of your own.
 *
 * @example
 * ```ts
 * import * as ObjectStore from "@runwarden/store/durable-object";
 *
 * const store = ObjectStore.layer({ storage: ctx.storage });
 * ```
 */
import { Store, StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Layer from "effect/Layer";
import * as Predicate from "effect/Predicate";
import type { SqlError } from "effect/sql/SqlError";
import {
  attempt,
  type Database,
  type Dialect,
  failedTo,
  type Row,
  sqliteDialect,
  type Transaction,
  type Value,
} from "./sql/database.ts";
import { migrate } from "./sql/format.ts";
import { collectionNames } from "./sql/records.ts";
import { soleWriterStore } from "./sql/sole-writer.ts";

/** What the store uses of `ctx.storage`. */
export interface Storage {
  readonly sql: { exec(query: string, ...bindings: Array<Value>): { toArray(): ReadonlyArray<Row> } };
  transactionSync<A>(body: () => A): A;
}

export interface Options {
  /** The `ctx.storage` of a class that is backed by SQLite. */
  readonly storage: Storage;
}

const ownTables = ["runwarden_store", ...collectionNames].map((table) => `'${table}'`);

const dialect: Dialect = {
  ...sqliteDialect,
  // An object has one database, so only a table with one of our names is in the way.
  tables: `SELECT name FROM sqlite_schema WHERE type = 'table' AND lower(name) IN (${ownTables}) ORDER BY name`,
  // From developers.cloudflare.com/durable-objects/platform/limits.
  mostParameters: 100,
};

/** The runtime refuses BEGIN: a transaction is one synchronous call, which is rolled back if it throws. */
const inTransaction = <A, E>(storage: Storage, body: Effect.Effect<A, E>): Effect.Effect<A, E | SqlError> =>
  Effect.suspend(() => {
    let failed: Exit.Exit<A, E> | undefined;
    const committed = attempt(() =>
      storage.transactionSync(() => {
        const exit = Effect.runSyncExit(body);
        if (Exit.isSuccess(exit)) return exit.value;
        failed = exit;
        throw new Error("Rolled back.");
      }),
    );
    return Effect.catch(committed, (error): Effect.Effect<A, E | SqlError> => failed ?? Effect.fail(error));
  });

const databaseIn = (storage: Storage): Database => {
  const read: Database["read"] = ([sql, values]) => attempt(() => storage.sql.exec(sql, ...values).toArray());
  const transaction: Transaction = {
    run: (statements) => Effect.forEach(statements, read),
    commit: (statements) => Effect.forEach(statements, read, { discard: true }),
  };
  return {
    dialect,
    name: "this Durable Object's storage",
    read,
    transaction: (body) => inTransaction(storage, body(transaction)),
    // Its errors carry the result code only in their text.
    blamesRows: ({ reason }) => /SQLITE_(CONSTRAINT|TOOBIG|FULL)/.test(String(reason.cause)),
  };
};

const open = Effect.fnUntraced(function* (storage: Storage): Effect.fn.Return<Database, StoreError> {
  if (!Predicate.hasProperty(storage, "transactionSync")) {
    return yield* new StoreError({ message: "Invalid option: storage: Expected a Durable Object's ctx.storage" });
  }
  const database = databaseIn(storage);
  yield* database
    .transaction((transaction) => migrate(database, transaction))
    .pipe(Effect.catchTag("SqlError", (error) => Effect.fail(failedTo(`open ${database.name}`)(error))));
  return database;
});

/**
 * Build it once for an object. A commit is durable before anything leaves the object, since the runtime holds back
 * its answers and requests until then. It fails, having changed nothing, if a table of yours has one of its names.
 */
export const layer = ({ storage }: Options): Layer.Layer<Store, StoreError> =>
  Layer.effect(Store, Effect.flatMap(open(storage), soleWriterStore));
