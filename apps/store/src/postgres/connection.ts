/** PostgreSQL as a `Database`: its deadlines, its transactions, and bringing its schema to the newest format. */
import type * as PgConnection from "@effect/sql-pg/PgConnection";
import { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type * as Queue from "effect/Queue";
import * as Scope from "effect/Scope";
import { ConnectionError, SqlError } from "effect/sql/SqlError";
import { type Database, type Dialect, failedTo, type Statement, type Transaction } from "../sql/database.ts";
import { migrate, readFormat } from "../sql/format.ts";
import { migrations } from "../sql/migrations.ts";
import { aloneAtStart, markIfRestored } from "./origin.ts";
import { makeSessions, type Sessions, sqlState } from "./sessions.ts";
import { readUrl } from "./url.ts";

export const dialect: Dialect = {
  parameter: (n) => `$${n}`,
  position: "BIGINT",
  covering: () => "",
  usingIndex: () => "",
  tables: "SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'runwarden' ORDER BY name",
};

export interface Postgres extends Database {
  readonly listen: (
    channel: string,
  ) => Effect.Effect<Queue.Dequeue<PgConnection.Notification, SqlError>, SqlError, Scope.Scope>;
}

const answerWithinSeconds = 10;
/** A migration may have to index a long history, and other hubs to wait for it. */
const migrateWithinSeconds = 600;

/** The server's idle limit misses a hub that froze halfway through sending, so those who wait end its session. */
const evictFrozenWriter = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)
  WHERE datname = current_database() AND usename = current_user AND application_name = 'runwarden'
    AND relation = to_regclass('runwarden_store') AND mode = 'RowExclusiveLock' AND backend_xid IS NOT NULL
    AND wait_event_type = 'Client' AND query_start < clock_timestamp() - interval '3 seconds'`;

const lockNotAvailable = "55P03";
/** The classes for bad data, a broken constraint and a size limit. */
const rowAtFault = /^(22|23|54)/;

/** Bound as text, so that one prepared statement serves every size of number. */
const asText = ([sql, values]: Statement): Required<PgConnection.BatchStatement> => ({
  sql,
  params: values.map((value) => (value === null ? null : String(value))),
});

/**
 * In a fiber of its own, because the client waits for the server even to give up on it. The deadline outlives an
 * interrupted caller, or a silent connection would never be returned to its pool.
 */
const within = <A>(seconds: number, call: Effect.Effect<A, SqlError>): Effect.Effect<A, SqlError> =>
  Effect.callback((resume) => {
    const fiber = Effect.runFork(call);
    const deadline = setTimeout(() => {
      const cause = new Error(`no answer within ${seconds} s`);
      resume(Effect.fail(new SqlError({ reason: new ConnectionError({ cause }) })));
      fiber.interruptUnsafe();
    }, seconds * 1000);
    fiber.addObserver((exit) => {
      clearTimeout(deadline);
      resume(exit);
    });
  });

const begin = Effect.fnUntraced(function* (
  sessions: Sessions,
  seconds: number,
): Effect.fn.Return<Transaction, SqlError, Scope.Scope> {
  const session = yield* within(seconds, Scope.provide(sessions.reserve, yield* Effect.scope));
  /** BEGIN travels with the first statements, which saves a round trip. */
  let opening: ReadonlyArray<Statement> = [["BEGIN", []]];
  const run: Transaction["run"] = (statements) =>
    Effect.suspend(() => {
      const skipped = opening.length;
      const batch = session.batch([...opening, ...statements].map(asText));
      opening = [];
      return Effect.map(within(seconds, batch), (results) => results.slice(skipped).map(({ rows }) => rows));
    });
  return { run, commit: (statements) => Effect.asVoid(run([...statements, ["COMMIT", []]])) };
});

/** No call waits more than about `seconds` for an answer, or for the writers' lock. */
const asDatabase = (name: string, sessions: Sessions, seconds: number): Postgres => {
  const read: Database["read"] = (statement) => {
    const { sql, params } = asText(statement);
    return Effect.map(within(seconds, sessions.read(sql, params)), ({ rows }) => rows);
  };

  const waitedForLock = (error: unknown): Effect.Effect<boolean> =>
    error instanceof SqlError && sqlState(error) === lockNotAvailable
      ? Effect.as(Effect.ignore(read([evictFrozenWriter, []])), true)
      : Effect.succeed(false);

  return {
    dialect,
    name,
    read,
    transaction: (body) =>
      Effect.scoped(Effect.flatMap(begin(sessions, seconds), body)).pipe(
        // Each try waits a second for the lock.
        Effect.retry({ while: waitedForLock, times: seconds - 1 }),
      ),
    blamesRows: (error) => rowAtFault.test(sqlState(error)),
    listen: (channel) => Effect.flatMap(sessions.bare, (session) => session.listen(channel)),
  };
};

/** True behind a pooler in transaction mode, where two connections are served by one process, or one by two. */
const sharesBackends = Effect.fnUntraced(function* (
  sessions: Sessions,
): Effect.fn.Return<boolean, SqlError, Scope.Scope> {
  const backendOf = (session: PgConnection.PgConnection): Effect.Effect<unknown, SqlError> =>
    Effect.map(session.query("SELECT pg_backend_pid() AS pid", []), ({ rows }) => rows[0]?.pid);
  const one = yield* sessions.bare;
  const other = yield* sessions.bare;
  const [before, others, after] = yield* Effect.forEach([one, other, one], backendOf);
  return before === others || before !== after;
}, Effect.scoped);

const migrateAlone = (database: Postgres): Effect.Effect<void, SqlError | StoreError> =>
  database.transaction(
    Effect.fnUntraced(function* (transaction) {
      const [, schemas] = yield* transaction.run([
        aloneAtStart,
        ["SELECT 1 FROM pg_namespace WHERE nspname = 'runwarden'", []],
      ]);
      // IF NOT EXISTS would need the right to create schemas even when an administrator has made this one.
      if (schemas?.length === 0) yield* transaction.run([["CREATE SCHEMA runwarden", []]]);
      yield* migrate(database, transaction);
    }),
  );

/** Opens the `runwarden` schema in the newest format. It connects again by itself after any loss. */
export const open = Effect.fnUntraced(function* (url: string): Effect.fn.Return<Postgres, StoreError, Scope.Scope> {
  const target = yield* readUrl(url, process.env);
  const { name } = target;
  return yield* Effect.gen(function* () {
    const sessions = yield* makeSessions(target);
    if (yield* within(answerWithinSeconds, sharesBackends(sessions))) {
      const message = `${name} is behind a pooler in transaction mode, which breaks LISTEN. Use session mode, or connect directly.`;
      return yield* new StoreError({ message });
    }
    const database = asDatabase(name, sessions, answerWithinSeconds);
    const format = yield* readFormat(database);
    const patient = asDatabase(name, sessions, migrateWithinSeconds);
    if (format < migrations.length) yield* migrateAlone(patient);
    yield* markIfRestored(format < migrations.length ? patient : database);
    return database;
  }).pipe(Effect.catchTag("SqlError", (error) => Effect.fail(failedTo(`open ${name}`)(error))));
});
