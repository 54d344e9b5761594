import * as PgConnection from "@effect/sql-pg/PgConnection";
import * as PgPool from "@effect/sql-pg/PgPool";
import { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import type * as Queue from "effect/Queue";
import * as Redacted from "effect/Redacted";
import * as Scope from "effect/Scope";
import { ConnectionError, SqlError } from "effect/sql/SqlError";
import { type Database, type Dialect, failedTo, type Statement, type Transaction } from "../sql/database.ts";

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

const session = {
  search_path: "runwarden",
  synchronous_commit: "on",
  // A writer must see what the holder of the lock committed while it waited.
  default_transaction_isolation: "read committed",
  lock_timeout: "1s",
  idle_in_transaction_session_timeout: "3s",
};

/** The server's idle limit misses a hub that froze halfway through sending, so those who wait end its session. */
const evictFrozenWriter = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)
  WHERE datname = current_database() AND usename = current_user AND application_name = 'runwarden'
    AND relation = to_regclass('runwarden_store') AND mode = 'RowExclusiveLock' AND backend_xid IS NOT NULL
    AND wait_event_type = 'Client' AND query_start < clock_timestamp() - interval '3 seconds'`;

const sqlState = ({ reason: { cause } }: SqlError): string =>
  Predicate.hasProperty(cause, "code") ? String(cause.code) : "";

const lockNotAvailable = "55P03";
/** The classes for bad data, a broken constraint and a size limit. */
const rowAtFault = /^(22|23|54)/;

/** Bound as text, so that one prepared statement serves every size of number. */
const asText = ([sql, values]: Statement): PgConnection.BatchStatement => ({
  sql,
  params: values.map((value) => (value === null ? null : String(value))),
});

/** An "@" after the host means that a "/", "?" or "#" cut the password short, and left parts of it in other fields. */
const isMisread = ({ pathname, search, hash }: URL): boolean => /^[^=]*@/.test(`${pathname}${search}${hash}`);

const nameOf = (url: string): Effect.Effect<string, StoreError> => {
  const parsed = URL.parse(url);
  if (parsed !== null && /^postgres(ql)?:$/.test(parsed.protocol) && !isMisread(parsed)) {
    return Effect.succeed(`PostgreSQL at ${parsed.host}${parsed.pathname}`);
  }
  const message =
    "The database URL must read postgres://USER:PASSWORD@HOST:PORT/NAME, with the password percent-encoded.";
  return Effect.fail(new StoreError({ message }));
};

/**
 * In a fiber of its own, because the client waits for the server even to give up on it. The deadline outlives an
 * interrupted caller, or a silent connection would never be returned to its pool.
 */
const bounded = <A>(call: Effect.Effect<A, SqlError>): Effect.Effect<A, SqlError> =>
  Effect.callback((resume) => {
    const fiber = Effect.runFork(call);
    const deadline = setTimeout(() => {
      const cause = new Error(`no answer within ${answerWithinSeconds} s`);
      resume(Effect.fail(new SqlError({ reason: new ConnectionError({ cause }) })));
      fiber.interruptUnsafe();
    }, answerWithinSeconds * 1000);
    fiber.addObserver((exit) => {
      clearTimeout(deadline);
      resume(exit);
    });
  });

/** Releasing a connection with its transaction unfinished closes it, which rolls back. */
const begin = Effect.fnUntraced(function* (pool: PgPool.PgPool): Effect.fn.Return<Transaction, SqlError, Scope.Scope> {
  const connection = yield* bounded(Scope.provide(pool.reserve, yield* Effect.scope));
  let opening: ReadonlyArray<Statement> = [["BEGIN", []]];
  const run: Transaction["run"] = (statements) =>
    Effect.suspend(() => {
      const skipped = opening.length;
      const batch = connection.batch([...opening, ...statements].map(asText));
      opening = [];
      return Effect.map(bounded(batch), (results) => results.slice(skipped).map(({ rows }) => rows));
    });
  return { run, commit: (statements) => Effect.asVoid(run([...statements, ["COMMIT", []]])) };
});

/** Connects when first used, and again after any loss. No call waits long for a server that does not answer. */
export const connect = Effect.fnUntraced(function* (url: string): Effect.fn.Return<Postgres, StoreError, Scope.Scope> {
  const name = yield* nameOf(url);
  const config: PgConnection.Config = {
    url: Redacted.make(url),
    applicationName: "runwarden",
    startupParameters: session,
    keepAlive: "10 seconds",
  };
  const [readers, writers] = yield* Effect.all([
    PgPool.make({ ...config, maxConnections: 4, multiplex: true }),
    PgPool.make({ ...config, maxConnections: 2 }),
  ]).pipe(Effect.mapError(failedTo(`open ${name}`)));

  const read: Database["read"] = (statement) => {
    const { sql, params } = asText(statement);
    const query = readers.use((connection) =>
      Effect.onInterrupt(connection.query(sql, params), () => readers.invalidate(connection)),
    );
    return Effect.map(bounded(query), ({ rows }) => rows);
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
      Effect.scoped(Effect.flatMap(begin(writers), body)).pipe(
        Effect.retry({ while: waitedForLock, times: answerWithinSeconds - 1 }),
      ),
    blamesRows: (error) => rowAtFault.test(sqlState(error)),
    listen: (channel) => Effect.flatMap(PgConnection.make(config), (connection) => connection.listen(channel)),
  };
});
