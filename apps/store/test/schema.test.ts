import { DatabaseSync } from "node:sqlite";
import { collections } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { camelToSnake } from "effect/String";
import { expect, it } from "vitest";
import { sqliteDialect as dialect } from "../src/sql/database.ts";
import { refill } from "../src/sql/format.ts";
import { migrations } from "../src/sql/migrations.ts";
import { makeQueries } from "../src/sql/queries.ts";
import { open } from "../src/sqlite/open.ts";

const database = new DatabaseSync(":memory:");
for (const sql of migrations.flat().flatMap((step) => step.statements(dialect))) database.exec(sql);
const names = (sql) =>
  database
    .prepare(sql)
    .all()
    .map(({ name }) => name)
    .sort();
const planOf = ([sql, values]) =>
  database
    .prepare(`EXPLAIN QUERY PLAN ${sql}`)
    .all(...values)
    .map(({ detail }) => detail);
const { tables } = makeQueries(dialect);

const indexes = Object.entries(collections).flatMap(([table, layout]) =>
  Object.entries(layout.indexes).map(([name, index]) => ({
    table,
    name,
    index,
    real: `${table}_${camelToSnake(name)}`,
  })),
);

it("has exactly the tables, columns and indexes that the collections call for", () => {
  expect(names("SELECT name FROM sqlite_schema WHERE type = 'table'")).toEqual(
    [...Object.keys(collections), "runwarden_store"].sort(),
  );
  for (const [table, { columns }] of Object.entries(collections)) {
    expect(names(`SELECT name FROM pragma_table_info('${table}')`), table).toEqual(
      ["position", "key", "version", "document", ...Object.keys(columns)].sort(),
    );
  }
  expect(names("SELECT name FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL")).toEqual(
    indexes.flatMap(({ index, real }) => (Object.keys(index).length > 0 ? [real] : [])).sort(),
  );
});

it.each(indexes)(
  "scans $table by $name from its index, either way, without sorting",
  ({ table, name, index, real }) => {
    const { where, match, order } = index;
    const using = (where ?? match ?? order) ? `(COVERING )?INDEX ${real}` : "INTEGER PRIMARY KEY";
    const range = `${match ? `${match}=\\? AND ` : ""}(${order ? `${order}>\\? AND ${order}|${order}` : "position|rowid"})[<>]\\?`;
    for (const descending of [false, true]) {
      expect(planOf(tables[table].scan(name, { match: "x", descending }, "records"))).toEqual([
        expect.stringMatching(`^SEARCH ${table} USING ${using} \\(${range}\\)$`),
      ]);
    }
  },
);

it("reads open runs from their index alone, so that ended ones cost nothing", () => {
  expect(planOf(tables.runs.scan("open", {}, "records"))[0]).toContain("USING COVERING INDEX runs_open");
});

it.each([1, 64])("finds and deletes %i records without scanning their table", (count) => {
  const rows = (...row) => Array.from({ length: count }, () => row);
  const { versions, delete: remove } = tables.runs;
  const steps = [...versions(rows("a")), ...remove(rows(1))].flatMap(planOf);
  expect(steps.filter((step) => /\bruns\b/.test(step))).toEqual(Array(2).fill(expect.stringMatching(/^SEARCH runs/)));
});

it("assigns only the columns that changed, since SQLite rewrites the index of every other", () => {
  const [[sql]] = tables.messages.write(0b0100)([[1, "m-1", 2, "coder", "queued", "r-1", 1, "{}"]]);
  expect(sql.split("DO UPDATE SET ")[1].match(/\w+(?= =)/g)).toEqual(["version", "run", "document"]);
});

it("fills a column for the records that are there, and leaves the rest of each as it was", () =>
  Effect.gen(function* () {
    const { read, transaction } = yield* open(":memory:");
    const insert = `INSERT INTO feedback (position, key, version, document)
      WITH RECURSIVE numbers(n) AS (VALUES (1) UNION SELECT n + 1 FROM numbers WHERE n < 1200)
      SELECT n, 'k\\n' || n, n + 7, json_object('agent', 'a' || n) FROM numbers`;
    yield* read([insert, []]);
    const before = yield* read(["SELECT * FROM feedback", []]);
    yield* transaction((it) => Effect.andThen(refill(dialect, it, "feedback"), it.commit([])));
    expect(before).toHaveLength(1200);
    expect(yield* read(["SELECT * FROM feedback", []])).toEqual(
      before.map((row) => ({ ...row, agent: `a${row.position}` })),
    );
  }).pipe(Effect.scoped, Effect.runPromise));
