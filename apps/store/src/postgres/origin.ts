/**
 * Notices that a dump has been restored. One row says which table and which transaction it was written in, and a
 * restore writes it again in others. A vacuum, a replica and pg_upgrade keep both.
 */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { SqlError } from "effect/sql/SqlError";
import { markAsBackup } from "../sql/backup-mark.ts";
import type { Database, Statement } from "../sql/database.ts";

const create = "CREATE TABLE runwarden_origin (table_id BIGINT NOT NULL, written_by BIGINT NOT NULL)";
const moved = "SELECT 1 FROM runwarden_origin WHERE table_id <> tableoid::bigint OR written_by <> xmin::text::bigint";

/** `xmin` is the low half of a transaction's id. */
const stamp: ReadonlyArray<Statement> = [
  ["DELETE FROM runwarden_origin", []],
  ["INSERT INTO runwarden_origin VALUES ('runwarden_origin'::regclass::oid, txid_current() % 4294967296)", []],
];

/** Of hubs that start together, one does it and the rest wait. */
export const aloneAtStart: Statement = ["SELECT 1 FROM pg_advisory_xact_lock(hashtext('runwarden'))", []];

export const markIfRestored = (database: Database): Effect.Effect<void, SqlError> =>
  database.transaction(
    Effect.fnUntraced(function* ({ run, commit }) {
      const exists = "SELECT 1 FROM pg_tables WHERE schemaname = 'runwarden' AND tablename = 'runwarden_origin'";
      const [, tables] = yield* run([aloneAtStart, [exists, []]]);
      if (tables?.length === 0) return yield* commit([[create, []], ...stamp]);
      const [rows] = yield* run([[moved, []]]);
      if (rows?.length === 0) return yield* commit([]);
      yield* commit([...markAsBackup(database.dialect, yield* Clock.currentTimeMillis), ...stamp]);
    }),
  );
