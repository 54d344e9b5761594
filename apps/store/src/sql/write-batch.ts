import type { Changed, Collection } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { SqlError } from "effect/sql/SqlError";
import type { ChangeSet } from "./change-set.ts";
import type { Database, Statement, Value } from "./database.ts";
import { absent, type Head, type Plan, plan } from "./plan.ts";
import type { Queries } from "./queries.ts";
import { RecordMap, type RecordName } from "./record-map.ts";
import { decodeText, encodeText } from "./rows.ts";

/** One transaction, which moved the counter from `from` to `to`. */
export interface Notice {
  readonly from: number;
  readonly to: number;
  readonly changed: ReadonlyArray<Changed>;
}

export interface Shortcuts {
  /** How a record stands, if that is known for certain without asking. */
  readonly known?: ((name: RecordName) => Head | undefined) | undefined;
  /** A statement that tells other hubs, committed with the batch. */
  readonly announce?: ((notice: Notice) => Statement) | undefined;
}

/** Commits the change sets that do not conflict, in one transaction of two round trips. */
export const writeBatch = (
  database: Database,
  queries: Queries,
  sets: ReadonlyArray<ChangeSet>,
  { known, announce }: Shortcuts,
): Effect.Effect<Plan & Notice, SqlError> =>
  database.transaction((transaction) => {
    const before = new RecordMap<Head>();
    const unknown = new Map<Collection, Array<ReadonlyArray<Value>>>();
    let numbers = 0;
    for (const changes of sets) {
      numbers += changes.length;
      for (const change of changes) {
        const { op, collection, key } = change;
        if (op === "append" || before.get(change)) continue;
        const head = known?.(change);
        before.set(change, head ?? absent);
        if (head !== undefined) continue;
        const keys = unknown.get(collection) ?? [];
        keys.push([encodeText(key)]);
        unknown.set(collection, keys);
      }
    }
    const lookups = [...unknown].flatMap(([collection, keys]) =>
      queries.tables[collection].versions(keys).map((statement) => ({ collection, statement })),
    );
    const reads = transaction.run([queries.count(numbers), ...lookups.map(({ statement }) => statement)]);
    return Effect.flatMap(reads, ([counted, ...found]) => {
      for (const [at, { collection }] of lookups.entries()) {
        for (const row of found[at] ?? []) {
          const head = { version: Number(row.version), position: Number(row.position) };
          before.set({ collection, key: decodeText(String(row.key)) }, head);
        }
      }
      const to = Number(counted?.[0]?.counter);
      const batch = { ...plan(queries, sets, before, to - numbers), from: to - numbers, to };
      return Effect.as(transaction.commit(announce ? [...batch.statements, announce(batch)] : batch.statements), batch);
    });
  });
