/** Writes a batch: reads what its change sets depend on, under the writers' lock, plans, and commits. */
import type { Changed, Collection, ScanCheck } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { SqlError } from "effect/sql/SqlError";
import { type ChangeSet, inRounds } from "./change-set.ts";
import type { Database, Row, Statement, Transaction, Value } from "./database.ts";
import { absent, type Head, type Plan, plan } from "./plan.ts";
import type { Queries } from "./queries.ts";
import { decodeText, encodeText, RecordMap, type RecordName } from "./records.ts";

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

/** A batch, as far as its rounds have been planned. Its `statements` are those that have yet to be sent. */
export type Batch = Plan & Notice;

/** A query, and what to do with its rows. */
interface Lookup {
  readonly statement: Statement;
  readonly found: (rows: ReadonlyArray<Row>) => void;
}

const keyOf = (row: Row): string => decodeText(String(row.key));

/** Notes in `heads` how each named record stands: at once if that is known, or else when its lookup is answered. */
const lookUpHeads = (
  queries: Queries,
  sets: ReadonlyArray<ChangeSet>,
  known: Shortcuts["known"],
  heads: RecordMap<Head>,
): ReadonlyArray<Lookup> => {
  const unknown = new Map<Collection, Array<ReadonlyArray<Value>>>();
  for (const { changes } of sets) {
    for (const change of changes) {
      if (change.op === "append" || heads.get(change)) continue;
      const head = known?.(change);
      heads.set(change, head ?? absent);
      if (head !== undefined) continue;
      const keys = unknown.get(change.collection) ?? [];
      keys.push([encodeText(change.key)]);
      unknown.set(change.collection, keys);
    }
  }
  return [...unknown].flatMap(([collection, keys]) => {
    const found: Lookup["found"] = (rows) => {
      for (const row of rows) {
        heads.set({ collection, key: keyOf(row) }, { version: Number(row.version), position: Number(row.position) });
      }
    };
    return queries.tables[collection].versions(keys).map((statement) => ({ statement, found }));
  });
};

/** Adds to `stale` each scan that gives other keys than it did. */
const repeatScans = (queries: Queries, sets: ReadonlyArray<ChangeSet>, stale: Set<ScanCheck>): ReadonlyArray<Lookup> =>
  sets
    .flatMap(({ scans }) => scans)
    .map((check) => ({
      statement: queries.tables[check.collection].scan(check.index, check.scan ?? {}, "keys"),
      found: (rows) => {
        const holds = rows.length === check.keys.length && rows.every((row, at) => keyOf(row) === check.keys[at]);
        if (!holds) stale.add(check);
      },
    }));

const extend = (earlier: Batch, round: Batch): Batch => {
  round.after.forEach((name, head) => {
    earlier.after.set(name, head);
  });
  return {
    from: earlier.from,
    to: round.to,
    conflicts: [...earlier.conflicts, ...round.conflicts],
    changed: [...earlier.changed, ...round.changed],
    after: earlier.after,
    statements: round.statements,
  };
};

/** One round trip: it sends the earlier round's writes, and reads what these change sets depend on. */
const planRound = (
  transaction: Transaction,
  queries: Queries,
  sets: ReadonlyArray<ChangeSet>,
  known: Shortcuts["known"],
  earlier: Batch | undefined,
): Effect.Effect<Batch, SqlError> => {
  const heads = new RecordMap<Head>();
  const staleScans = new Set<ScanCheck>();
  const lookups = [
    ...lookUpHeads(queries, sets, (name) => earlier?.after.get(name) ?? known?.(name), heads),
    ...repeatScans(queries, sets, staleScans),
  ];
  const numbers = sets.reduce((sum, { changes }) => sum + changes.length, 0);
  const writes = earlier?.statements ?? [];
  // Counting takes the writers' lock, so it comes before every lookup.
  const statements = [...writes, queries.count(numbers), ...lookups.map(({ statement }) => statement)];
  return Effect.map(transaction.run(statements), (results) => {
    const [counted, ...answers] = results.slice(writes.length);
    for (const [at, { found }] of lookups.entries()) found(answers[at] ?? []);
    const to = Number(counted?.[0]?.counter);
    const from = to - numbers;
    const round = { ...plan(queries, sets, heads, staleScans, from), from, to };
    return earlier === undefined ? round : extend(earlier, round);
  });
};

/** Commits the change sets that do not conflict, in one transaction: a round trip for each round, and one more. */
export const writeBatch = (
  database: Database,
  queries: Queries,
  sets: ReadonlyArray<ChangeSet>,
  { known, announce }: Shortcuts,
): Effect.Effect<Batch, SqlError> =>
  database.transaction((transaction) =>
    Effect.gen(function* () {
      const [first = [], ...later] = inRounds(sets);
      let batch = yield* planRound(transaction, queries, first, known, undefined);
      for (const round of later) batch = yield* planRound(transaction, queries, round, known, batch);
      yield* transaction.commit(announce ? [...batch.statements, announce(batch)] : batch.statements);
      return batch;
    }),
  );
