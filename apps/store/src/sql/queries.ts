/** Every query of the store, for either dialect. Each text is built once, so that it is prepared once. */
import { type Collection, collections, type Index, type Scan } from "@runwarden/supervisor";
import * as Record from "effect/Record";
import { camelToSnake } from "effect/String";
import type { Dialect, Statement, Value } from "./database.ts";
import { columnsOf, encodeText } from "./rows.ts";

type Many = (rows: ReadonlyArray<ReadonlyArray<Value>>) => ReadonlyArray<Statement>;

export interface TableQueries {
  readonly get: (key: string) => Statement;
  /** Throws for an index that the collection does not have. */
  readonly scan: (index: string, scan: Scan, gives: "records" | "keys") => Statement;
  /** Rows are `[key]`. */
  readonly versions: Many;
  /** Rows are `[position]`. */
  readonly delete: Many;
  /** Rows are `[position, key, version, ...columns, document]`. A key at another position is a violation. */
  readonly write: Many;
  /** Rows are `[position, version, document]`, for records whose columns stand, so that no index of them is touched. */
  readonly rewrite: Many;
}

export interface Queries {
  readonly tables: Readonly<Record<Collection, TableQueries>>;
  /** Takes this many numbers, for versions and positions, and gives the last. It is also the writers' lock. */
  readonly count: (numbers: number) => Statement;
}

const selected = "key, version, position, document";
const beyondAny = Number.MAX_SAFE_INTEGER;
const mostRows = 64;

/** Splits rows among statements whose sizes are powers of two, which keeps the number of different texts small. */
const many = (
  dialect: Dialect,
  width: number,
  text: (tuples: ReadonlyArray<ReadonlyArray<string>>) => string,
): Many => {
  const texts: Array<string> = [];
  const tuple = (row: number): ReadonlyArray<string> =>
    Array.from({ length: width }, (_, column) => dialect.parameter(row * width + column + 1));
  return (rows) => {
    const statements: Array<Statement> = [];
    for (let at = 0, size = mostRows; at < rows.length; ) {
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

const scanOf = (
  dialect: Dialect,
  table: string,
  name: string,
  index: Index,
  columns: string,
): ((scan: Scan) => Statement) => {
  const { where, match, order } = index;
  const from = (where ?? match ?? order) ? `${table}${dialect.usingIndex(`${table}_${camelToSnake(name)}`)}` : table;
  const text = (beyond: string, direction: string): string => {
    const conditions = [
      `${order === undefined ? `position ${beyond}` : `${order} <=`} ${dialect.parameter(1)}`,
      ...(where === undefined ? [] : [`${where} IS NOT NULL`]),
      ...(match === undefined ? [] : [`${match} = ${dialect.parameter(2)}`]),
    ];
    const sorted = `${order === undefined ? "" : `${order} ${direction}, `}position ${direction}`;
    // SQLite plans a statement again whenever a bare LIMIT parameter is bound.
    const limit = `CAST(${dialect.parameter(match === undefined ? 2 : 3)} AS BIGINT)`;
    return `SELECT ${columns} FROM ${from} WHERE ${conditions.join(" AND ")} ORDER BY ${sorted} LIMIT ${limit}`;
  };
  const [forwards, backwards] = [text(">", "ASC"), text("<", "DESC")];
  return (scan) => {
    const bound = order === undefined ? (scan.after ?? (scan.descending ? beyondAny : 0)) : (scan.upTo ?? Infinity);
    const limit = Math.min(scan.limit ?? beyondAny, beyondAny);
    const matched = scan.match === undefined ? null : encodeText(scan.match);
    return [scan.descending ? backwards : forwards, match === undefined ? [bound, limit] : [bound, matched, limit]];
  };
};

const tableQueries = (dialect: Dialect, table: Collection): TableQueries => {
  const get = `SELECT ${selected} FROM ${table} WHERE key = ${dialect.parameter(1)}`;
  const updated = ["version", ...columnsOf(table), "document"];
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
    versions: many(dialect, 1, (keys) => `SELECT key, version, position FROM ${table} WHERE key IN (${keys})`),
    delete: many(dialect, 1, (positions) => `DELETE FROM ${table} WHERE position IN (${positions})`),
    write: many(
      dialect,
      updated.length + 2,
      (rows) =>
        `INSERT INTO ${table} (position, key, ${updated}) VALUES ${rows.map((row) => `(${row})`)} ` +
        `ON CONFLICT (position) DO UPDATE SET ${updated.map((column) => `${column} = excluded.${column}`)}`,
    ),
    rewrite: many(dialect, 3, (rows) => {
      const values = rows.map(([at, version, json]) => `(CAST(${at} AS BIGINT), CAST(${version} AS BIGINT), ${json})`);
      return `UPDATE ${table} SET version = v.column2, document = v.column3 FROM (VALUES ${values}) AS v WHERE position = v.column1`;
    }),
  };
};

export const makeQueries = (dialect: Dialect): Queries => {
  const count = `UPDATE runwarden_store SET counter = counter + ${dialect.parameter(1)} RETURNING counter`;
  return {
    tables: Record.map(collections, (_, table) => tableQueries(dialect, table)),
    count: (numbers) => [count, [numbers]],
  };
};
