/**
 * The Store in the `runwarden` schema of a PostgreSQL database, which several hubs can share.
 *
 * @example
 * ```ts
 * import * as Postgres from "@runwarden/store/postgres";
 *
 * const store = Postgres.layer({ url: "postgres://warden@db.internal/agents?sslrootcert=system" });
 * ```
 */
import { Store, type StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { databaseClock } from "./postgres/clock.ts";
import { open } from "./postgres/connection.ts";
import { gatheredGets } from "./postgres/gathered-gets.ts";
import { announce, follow } from "./postgres/notices.ts";
import { failedTo } from "./sql/database.ts";
import { groupCommit } from "./sql/group-commit.ts";
import { makeQueries, makeReads } from "./sql/queries.ts";
import { makeWatchers } from "./sql/watchers.ts";
import { writeBatch } from "./sql/write-batch.ts";

export { copy } from "./postgres/copy.ts";

export interface Options {
  /**
   * `postgres://USER:PASSWORD@HOST:PORT/NAME`, with libpq's parameters and PG* variables, such as `sslmode`. One that
   * is not supported is refused. No error repeats the password.
   */
  readonly url: string;
}

/** Fails, having changed nothing, if the server cannot be reached, or the schema is not Runwarden's or is newer. */
export const layer = ({ url }: Options): Layer.Layer<Store, StoreError> =>
  Layer.effect(
    Store,
    Effect.gen(function* () {
      const database = yield* open(url);
      const queries = makeQueries(database.dialect);
      const { watch, tell } = makeWatchers();
      const tellOwn = yield* Effect.mapError(follow(database, tell), failedTo(`open ${database.name}`));
      const commit = yield* groupCommit(database, (sets) =>
        Effect.flatMap(writeBatch(database, queries, sets, { announce }), (batch) =>
          Effect.as(tellOwn(batch), batch.conflicts),
        ),
      );
      const now = yield* databaseClock(database);
      const reads = { ...makeReads(database, queries), get: gatheredGets(database, queries) };
      return Store.of({ exclusive: false, ...reads, commit, watch, now });
    }),
  );
