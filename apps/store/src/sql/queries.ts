/** Every query of the store, for either dialect. Each text is built once, so that it is prepared once. */
import {
  type Collection,
  collections,
  type Documents,
  type Index,
  type Scan,
  type Store,
  StoreError,
} from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Record from "effect/Record";
import { camelToSnake } from "effect/String";
import { type Database, type Dialect, failedTo, type Row, type Statement, type Value } from "./database.ts";
import { columnsOf, decodeRow, encodeText } from "./records.ts";

type ForRows = (rows: ReadonlyArray<ReadonlyArray<Value>>) => ReadonlyArray<Statement>;

export interface TableQueries {
  readonly get: (key: string) => Statement;
  /** Throws for an index that the collection does not have. */
  readonly scan: (index: string, scan: Scan, gives: "records" | "keys") => Statement;
  /** Rows are `[key]`. */
  readonly records: ForRows;
  /** Rows are `[key]`. */
  readonly versions: ForRows;
  /** Rows are `[position]`. */
  readonly delete: ForRows;
  /**
   * Rows are `[position, key, version, ...columns, document]`. A key at another position is a violation. A record that
   * is there keeps every column whose bit is not in `changedColumns`, so that no index of those is touched.
   */
  readonly write: (changedColumns: number) => ForRows;
}

export interface Queries {
  readonly tables: Readonly<Record<Collection, TableQueries>>;
  /** Takes this many numbers, for versions and positions, and gives the last. It is also the writers' lock. */
  readonly count: (numbers: number) => Statement;
}

/** For `write`, with every bit set. */
export const everyColumn = ~0;

const selected = "key, version, position, document";
const beyondAny = Number.MAX_SAFE_INTEGER;
const mostRows = 64;

/** Splits rows among statements whose sizes are powers of two, which keeps the number of different texts small. */
const forRows = (
  dialect: Dialect,
  width: number,
  text: (tuples: ReadonlyArray<ReadonlyArray<string>>) => string,
): ForRows => {
  const texts: Array<string> = [];
  const tuple = (row: number): ReadonlyArray<string> =>
    Array.from({ length: width }, (_, column) => dialect.parameter(row * width + column + 1));
  const rowsThatFit = Math.min(mostRows, (dialect.mostParameters ?? Infinity) / width);
  const largestSize = 2 ** Math.floor(Math.log2(rowsThatFit));
  return (rows) => {
    const statements: Array<Statement> = [];
    let at = 0;
    let size = largestSize;
    while (at < rows.length) {
      while (size > rows.length - at) size /= 2;
      const sql = texts[size] ?? text(Array.from({ length: size }, (_, row) => tuple(row)));
      texts[size] = sql;
      const values: Array<Value> = [];
      for (const row of rows.slice(at, at + size)) values.push(...row);
      statements.push([sql, values]);
      at += size;
    }
    return statements;
  };
};

/** Its parameters are the bound, the match if the index has one, and the limit. */
const scanText = (dialect: Dialect, source: string, { where, match, order }: Index, descending: boolean): string => {
  const bounded = order === undefined ? `position ${descending ? "<" : ">"}` : `${order} <=`;
  const conditions = [`${bounded} ${dialect.parameter(1)}`];
  if (where !== undefined) conditions.push(`${where} IS NOT NULL`);
  if (match !== undefined) conditions.push(`${match} = ${dialect.parameter(2)}`);
  const sortedBy = order === undefined ? ["position"] : [order, "position"];
  const sorted = sortedBy.map((column) => `${column} ${descending ? "DESC" : "ASC"}`);
  // SQLite plans a statement again whenever a bare LIMIT parameter is bound.
  const limit = `CAST(${dialect.parameter(match === undefined ? 2 : 3)} AS BIGINT)`;
  return `FROM ${source} WHERE ${conditions.join(" AND ")} ORDER BY ${sorted.join(", ")} LIMIT ${limit}`;
};

const scanValues = ({ match, order }: Index, scan: Scan): ReadonlyArray<Value> => {
  const start = scan.descending ? beyondAny : 0;
  const bound = order === undefined ? (scan.after ?? start) : (scan.upTo ?? Infinity);
  const limit = Math.min(scan.limit ?? beyondAny, beyondAny);
  if (match === undefined) return [bound, limit];
  return [bound, scan.match === undefined ? null : encodeText(scan.match), limit];
};

const scanOf = (
  dialect: Dialect,
  table: string,
  name: string,
  index: Index,
  columns: string,
): ((scan: Scan) => Statement) => {
  const isWholeTable = Object.keys(index).length === 0;
  const source = isWholeTable ? table : `${table}${dialect.usingIndex(`${table}_${camelToSnake(name)}`)}`;
  const forwards = `SELECT ${columns} ${scanText(dialect, source, index, false)}`;
  const backwards = `SELECT ${columns} ${scanText(dialect, source, index, true)}`;
  return (scan) => [scan.descending ? backwards : forwards, scanValues(index, scan)];
};

const writeOf = (dialect: Dialect, table: Collection, changedColumns: number): ForRows => {
  const inserted = ["position", "key", "version", ...columnsOf(table), "document"];
  const updated = ["version", ...columnsOf(table).filter((_, at) => changedColumns & (1 << at)), "document"];
  return forRows(
    dialect,
    inserted.length,
    (rows) =>
      `INSERT INTO ${table} (${inserted}) VALUES ${rows.map((row) => `(${row})`)} ` +
      `ON CONFLICT (position) DO UPDATE SET ${updated.map((column) => `${column} = excluded.${column}`)}`,
  );
};

const tableQueries = (dialect: Dialect, table: Collection): TableQueries => {
  const get = `SELECT ${selected} FROM ${table} WHERE key = ${dialect.parameter(1)}`;
  const writes = new Map<number, ForRows>();
  const scans = Record.map(collections[table].indexes, (index, name) => ({
    records: scanOf(dialect, table, name, index, selected),
    keys: scanOf(dialect, table, name, index, "key"),
  }));
  return {
    get: (key) => [get, [encodeText(key)]],
    scan: (index, scan, gives) => {
      const query = scans[index];
      if (query === undefined) throw new Error(`${table} has no index named ${index}`);
      return query[gives](scan);
    },
    records: forRows(dialect, 1, (keys) => `SELECT ${selected} FROM ${table} WHERE key IN (${keys})`),
    versions: forRows(dialect, 1, (keys) => `SELECT key, version, position FROM ${table} WHERE key IN (${keys})`),
    delete: forRows(dialect, 1, (positions) => `DELETE FROM ${table} WHERE position IN (${positions})`),
    write: (changedColumns) => {
      const write = writes.get(changedColumns) ?? writeOf(dialect, table, changedColumns);
      writes.set(changedColumns, write);
      return write;
    },
  };
};

export const makeQueries = (dialect: Dialect): Queries => {
  const count = `UPDATE runwarden_store SET counter = counter + ${dialect.parameter(1)} RETURNING counter`;
  return {
    tables: Record.map(collections, (_, table) => tableQueries(dialect, table)),
    count: (numbers) => [count, [numbers]],
  };
};

/** What `decode` gives. A throw means that the database holds something that no store wrote. */
export const unlessDamaged = <A>({ name }: Database, decode: () => A): Exit.Exit<A, StoreError> => {
  try {
    return Exit.succeed(decode());
  } catch (cause) {
    return Exit.fail(new StoreError({ message: `${name} has a damaged record: ${cause}`, cause }));
  }
};

/** The Store's `get` and `scan`, straight from the database. */
export const makeReads = (database: Database, { tables }: Queries): Pick<Store["Service"], "get" | "scan"> => {
  const failed = failedTo(`read ${database.name}`);
  const read = <A>(statement: Statement, decode: (rows: ReadonlyArray<Row>) => A): Effect.Effect<A, StoreError> =>
    Effect.matchEffect(database.read(statement), {
      onFailure: (error) => Effect.fail(failed(error)),
      onSuccess: (rows) => unlessDamaged(database, () => decode(rows)),
    });
  return {
    get: <C extends Collection>(collection: C, key: string) =>
      read(tables[collection].get(key), ([row]) => row && decodeRow<Documents[C]>(row)),
    scan: (collection, index, scan = {}) =>
      read(tables[collection].scan(index, scan, "records"), (rows) => rows.map((row) => decodeRow(row))),
  };
};
