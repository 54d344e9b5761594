/** What the shared queries need from a database, and the few words in which SQLite and PostgreSQL differ. */
import { StoreError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { classifySqliteError, SqlError } from "effect/sql/SqlError";

export type Value = string | number | null;
export type Row = Readonly<Record<string, unknown>>;
export type Statement = readonly [sql: string, values: ReadonlyArray<Value>];

export interface Dialect {
  /** The nth parameter, counted from 1. */
  readonly parameter: (n: number) => string;
  /** The type of a 64-bit primary key. */
  readonly position: string;
  /** Further columns that make an index covering, where an index can hold a whole document. */
  readonly covering: (columns: string) => string;
  readonly usingIndex: (name: string) => string;
  /** Lists, as `name`, the tables in the place where ours go. */
  readonly tables: string;
  /** How many parameters one statement may have, where that is few. */
  readonly mostParameters?: number;
}

export const sqliteDialect: Dialect = {
  parameter: () => "?",
  position: "INTEGER",
  covering: (columns) => `, ${columns}`,
  usingIndex: (name) => ` INDEXED BY ${name}`,
  tables: "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name",
};

export interface Transaction {
  /** Gives each statement's rows, in one round trip. */
  readonly run: (statements: ReadonlyArray<Statement>) => Effect.Effect<ReadonlyArray<ReadonlyArray<Row>>, SqlError>;
  readonly commit: (statements: ReadonlyArray<Statement>) => Effect.Effect<void, SqlError>;
}

export interface Database {
  readonly dialect: Dialect;
  /** Names it in errors, without a password. */
  readonly name: string;
  readonly read: (statement: Statement) => Effect.Effect<ReadonlyArray<Row>, SqlError>;
  /** `body` ends by committing. If it fails instead, the transaction is rolled back. */
  readonly transaction: <A, E>(
    body: (transaction: Transaction) => Effect.Effect<A, E>,
  ) => Effect.Effect<A, E | SqlError>;
  /** True only if the failed transaction is known to have stored nothing, and one of its rows may be the cause. */
  readonly blamesRows: (error: SqlError) => boolean;
}

/** Keeps the driver's own words and drops its objects, which can hold a URL with its password. */
export const failedTo =
  (action: string) =>
  ({ reason }: SqlError): StoreError => {
    const detail = reason.cause instanceof Error ? reason.cause.message : "";
    return new StoreError({ message: `Could not ${action}: ${detail || reason.message}` });
  };

/** A call to a synchronous SQLite driver. */
export const attempt = <A>(call: () => A): Effect.Effect<A, SqlError> =>
  Effect.try({ try: call, catch: (cause) => new SqlError({ reason: classifySqliteError(cause) }) });
