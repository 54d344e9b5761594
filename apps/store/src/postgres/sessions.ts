/** Sessions with the server: made when first needed, with or without TLS as `sslmode` says, and set up before use. */
import * as PgConnection from "@effect/sql-pg/PgConnection";
import * as PgPool from "@effect/sql-pg/PgPool";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import type * as Scope from "effect/Scope";
import type { SqlError } from "effect/sql/SqlError";
import type { Target } from "./url.ts";

type Session = PgConnection.PgConnection;

export interface Sessions {
  /** Runs one query on a session that others share. */
  readonly read: (sql: string, params: ReadonlyArray<unknown>) => Effect.Effect<PgConnection.Result, SqlError>;
  /** Releasing it with its transaction unfinished closes it, which rolls back. */
  readonly reserve: Effect.Effect<Session, SqlError, Scope.Scope>;
  /** Belongs to no pool, and is not set up. */
  readonly bare: Effect.Effect<Session, SqlError, Scope.Scope>;
}

/** Set by a query, because PgBouncer refuses these as startup parameters. */
const settings = {
  search_path: "runwarden",
  synchronous_commit: "on",
  // A writer must see what the holder of the lock committed while it waited.
  default_transaction_isolation: "read committed",
  lock_timeout: "1s",
  idle_in_transaction_session_timeout: "3s",
};
const setAll = `SELECT ${Object.entries(settings).map(([name, value]) => `set_config('${name}', '${value}', false)`)}`;

const pooled = Effect.fnUntraced(function* (
  config: PgConnection.Config,
): Effect.fn.Return<Sessions, SqlError, Scope.Scope> {
  const readers = yield* PgPool.make({ ...config, maxConnections: 4, multiplex: true });
  const writers = yield* PgPool.make({ ...config, maxConnections: 2 });
  const ready = new WeakSet<Session>();

  /** An interrupted caller leaves a session that may be silent, so it is dropped. */
  const afterSetUp = <A, R>(
    pool: PgPool.PgPool,
    session: Session,
    use: Effect.Effect<A, SqlError, R>,
  ): Effect.Effect<A, SqlError, R> => {
    const setUp = ready.has(session) ? Effect.void : Effect.map(session.query(setAll, []), () => ready.add(session));
    return Effect.onInterrupt(Effect.andThen(setUp, use), () => pool.invalidate(session));
  };

  return {
    read: (sql, params) => readers.use((session) => afterSetUp(readers, session, session.query(sql, params))),
    reserve: Effect.flatMap(writers.get, (session) => afterSetUp(writers, session, session.pin)),
    bare: PgConnection.make({ ...config, prepare: false }),
  };
});

/** The server's five-character code for an error, if it came from the server. */
export const sqlState = ({ reason: { cause } }: SqlError): string =>
  Predicate.hasProperty(cause, "code") ? String(cause.code) : "";

const hasNoTls = ({ reason }: SqlError): boolean => reason.message === "PgConnection: Server refused TLS";

const refusedByPgHba = "28000";
const refusedByPgBouncer = "08P01";

/** TLS is given up only on the server's word. libpq also drops it after a failed handshake or a wrong password. */
const turnsAway = (config: PgConnection.Config, error: SqlError): boolean => {
  if (error.reason.operation !== "connect") return false;
  if (sqlState(error) === refusedByPgHba) return true;
  return config.ssl === false ? sqlState(error) === refusedByPgBouncer : hasNoTls(error);
};

/** How long the second choice is tried first, so that not every query begins with a refused connection. */
const keepSecondMs = 60_000;

export const makeSessions = Effect.fnUntraced(function* (
  target: Target,
): Effect.fn.Return<Sessions, SqlError, Scope.Scope> {
  if (target.second === undefined) return yield* pooled(target.first);
  const clock = yield* Clock.Clock;
  const first = { config: target.first, sessions: yield* pooled(target.first) };
  const second = { config: target.second, sessions: yield* pooled(target.second) };
  let secondUntil = 0;

  const eitherWay = <A, R>(use: (sessions: Sessions) => Effect.Effect<A, SqlError, R>): Effect.Effect<A, SqlError, R> =>
    Effect.suspend(() => {
      const now = clock.currentTimeMillisUnsafe();
      const [tried, other] = now < secondUntil ? [second, first] : [first, second];
      const remember = Effect.sync(() => {
        secondUntil = other === second ? now + keepSecondMs : 0;
      });
      return Effect.catch(use(tried.sessions), (refusal) => {
        if (!turnsAway(tried.config, refusal)) return Effect.fail(refusal);
        return use(other.sessions).pipe(
          Effect.tap(remember),
          Effect.mapError((error) => (hasNoTls(error) ? refusal : error)),
        );
      });
    });

  return {
    read: (sql, params) => eitherWay((sessions) => sessions.read(sql, params)),
    reserve: eitherWay((sessions) => sessions.reserve),
    bare: eitherWay((sessions) => sessions.bare),
  };
});
