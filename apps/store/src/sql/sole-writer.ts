/** The Store on a database that nothing else writes, so that it can keep records in memory and tell watchers itself. */
import { Store } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { makeCache } from "./cache.ts";
import type { Database } from "./database.ts";
import { groupCommit } from "./group-commit.ts";
import { makeQueries, makeReads } from "./queries.ts";
import { makeWatchers } from "./watchers.ts";
import { writeBatch } from "./write-batch.ts";

export const soleWriterStore = Effect.fnUntraced(function* (
  database: Database,
): Effect.fn.Return<Store["Service"], never, Scope.Scope> {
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
});
