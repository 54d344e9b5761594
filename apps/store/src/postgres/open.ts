import type { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { SqlError } from "effect/sql/SqlError";
import { failedTo } from "../sql/database.ts";
import { migrate, readFormat } from "../sql/format.ts";
import { migrations } from "../sql/migrations.ts";
import { connect, type Postgres } from "./connection.ts";

const prepare = Effect.fnUntraced(function* (database: Postgres): Effect.fn.Return<void, SqlError | StoreError> {
  if ((yield* readFormat(database)) === migrations.length) return;
  yield* database.transaction(
    Effect.fnUntraced(function* (transaction) {
      const [, schemas] = yield* transaction.run([
        ["SELECT 1 FROM pg_advisory_xact_lock(hashtext('runwarden'))", []],
        ["SELECT 1 FROM pg_namespace WHERE nspname = 'runwarden'", []],
      ]);
      // IF NOT EXISTS would need the right to create schemas even when an administrator has made this one.
      if (schemas?.length === 0) yield* transaction.run([["CREATE SCHEMA runwarden", []]]);
      yield* migrate(database, transaction);
    }),
  );
});

/** Opens the `runwarden` schema in the newest format. Of hubs that start together, one migrates and the rest wait. */
export const open = (url: string): Effect.Effect<Postgres, StoreError, Scope.Scope> =>
  Effect.tap(connect(url), (database) =>
    Effect.catchTag(prepare(database), "SqlError", (error) => Effect.fail(failedTo(`open ${database.name}`)(error))),
  );
