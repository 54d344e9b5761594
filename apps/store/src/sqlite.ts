/**
 * The Store in one SQLite file, for one hub.
 *
 * @example
 * ```ts
 * import * as Sqlite from "@runwarden/store/sqlite";
 *
 * const store = Sqlite.layer({ path: "data/runwarden.db" });
 * ```
 */
import { Store, type StoreError } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { groupCommit } from "./sql/group-commit.ts";
import { makeQueries, makeReads } from "./sql/queries.ts";
import { makeWatchers } from "./sql/watchers.ts";
import { writeBatch } from "./sql/write-batch.ts";
import { makeCache } from "./sqlite/cache.ts";
import { open } from "./sqlite/open.ts";

export { backup } from "./sqlite/backup.ts";

export interface Options {
  /** Created if it is missing, with its folder. `":memory:"` keeps nothing. */
  readonly path: string;
}

/** Fails, having changed nothing, if the file is not Runwarden's, is of a newer format, or is open in another hub. */
export const layer = ({ path }: Options): Layer.Layer<Store, StoreError> =>
  Layer.effect(
    Store,
    Effect.gen(function* () {
      const database = yield* open(path);
      const queries = makeQueries(database.dialect);
      const reads = makeReads(database, queries);
      const cache = makeCache(reads.get);
      const { watch, tell } = makeWatchers();
      const commit = yield* groupCommit(database, (sets) =>
        Effect.flatMap(writeBatch(database, queries, sets, { known: cache.known }), (batch) => {
          cache.wrote(batch.after);
          return Effect.as(tell(batch.changed), batch.conflicts);
        }),
      );
      return Store.of({
        exclusive: true,
        get: cache.get,
        scan: reads.scan,
        commit,
        watch,
        now: Clock.currentTimeMillis,
      });
    }),
  );
