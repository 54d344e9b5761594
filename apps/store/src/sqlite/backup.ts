import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { StoreError } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { SqlError } from "effect/sql/SqlError";
import { markAsBackup } from "../sql/backup-mark.ts";
import { failedTo } from "../sql/database.ts";
import { connect } from "./connection.ts";
import { connectToRead, ensureFile, existing, onDisk } from "./open.ts";

const markCopy = Effect.fnUntraced(function* (file: string, at: number): Effect.fn.Return<void, SqlError, Scope.Scope> {
  const copy = yield* connect(file);
  yield* copy.transaction(({ commit }) => commit(markAsBackup(copy.dialect, at)));
}, Effect.scoped);

/**
 * Copies one moment of a database, which a hub may be writing, to a new file. That file appears whole or not at all.
 * A hub that opens it knows that it was restored.
 * It blocks its own process while it copies, so call it from another one than the hub's.
 */
export const backup = (from: string, to: string): Effect.Effect<void, StoreError> =>
  Effect.gen(function* () {
    const refuseToOverwrite = Effect.suspend(() =>
      existsSync(to)
        ? Effect.fail(
            new StoreError({ message: `${to} already exists, and a backup never overwrites. Name a new file.` }),
          )
        : Effect.void,
    );
    yield* refuseToOverwrite;
    const source = yield* connectToRead(yield* existing(from));
    const partial = yield* Effect.acquireRelease(ensureFile(`${to}.${randomUUID()}.partial`), (file) =>
      Effect.sync(() => rmSync(file, { force: true })),
    );
    const takenAt = yield* Clock.currentTimeMillis;
    yield* source.read(["VACUUM INTO ?", [partial]]);
    yield* markCopy(partial, takenAt);
    yield* onDisk(`write ${to}`, () => {
      const file = openSync(partial, "r+");
      try {
        fsyncSync(file);
      } finally {
        closeSync(file);
      }
    });
    yield* refuseToOverwrite;
    yield* onDisk(`write ${to}`, () => renameSync(partial, to));
  }).pipe(
    Effect.scoped,
    Effect.catchTag("SqlError", (error) => Effect.fail(failedTo(`back up ${from} to ${to}`)(error))),
  );
