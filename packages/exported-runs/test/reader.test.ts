import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ExportReader, Refusal } from "../src/index.ts";

const ten = Date.UTC(2026, 0, 1, 10);
const readerInto = (notes = []) =>
  new ExportReader({ assumeUtc: false, statusMap: new Map(), onNote: (note) => notes.push(note) });

function read(text, pieceLength = 5) {
  const notes = [];
  const reader = readerInto(notes);
  const entries = [];
  for (let at = 0; at < text.length; at += pieceLength) entries.push(...reader.feed(text.slice(at, at + pieceLength)));
  entries.push(...reader.end());
  return { entries, notes };
}

const runs = [
  { id: "a", agent: undefined, run: { status: "running", startedAt: ten, gaps: [{ from: ten, to: ten + 1000 }] } },
  { id: "b", agent: undefined, run: { status: "failed", startedAt: ten, streams: true } },
];
const gaps = `[{"from":${ten},"to":${ten + 1000}}]`;
const quotedGaps = `"${gaps.replaceAll('"', '""')}"`;
const table = (separator, { json = quotedGaps, none = "", end = "\n" } = {}) =>
  [
    ["id", "status", "started_at", "gaps", "streams"],
    ["a", "running", ten, json, none],
    ["b", "failed", "2026-01-01 10:00:00+00", none, "t"],
  ]
    .map((cells) => cells.join(separator) + end)
    .join("");

describe("a table", () => {
  it.each([
    ["CSV", table(",")],
    ["a BOM and CRLF", `\uFEFF${table(",", { end: "\r\n" })}`],
    ["CR line ends", table(",", { end: "\r" })],
    ["semicolons under Excel's hint", `sep=;\n${table(";")}`],
    ["a space after each comma", table(", ")],
    ["a spreadsheet's TSV", table("\t")],
    ["sqlite3 -tabs", table("\t", { json: gaps })],
    ["PostgreSQL's COPY text", table("\t", { json: gaps, none: "\\N" })],
    ["NULL for none", table(",", { none: "NULL" })],
    ["psql -A", `${table("|", { json: gaps })}(2 rows)\n`],
    ["psql's aligned output", `${table(" | ", { json: gaps }).replace("\n", "\n---+---+---\n")}(2 rows)\n\n`],
    ["a title and empty rows", `"Runs, by status",,,,\n,,,,\n\n${table(",", { end: "\n,,,,\n\n" })}`],
    ["an empty last column", table(",", { end: ",\n" })],
    ["the header twice", table(",").replace(/^(.*\n)(.*\n)/, "$1$2$1")],
  ])("gives the same runs from %s", (_, text) => {
    expect(read(text).entries.map((entry) => entry.row ?? entry)).toEqual(runs);
  });

  it("keeps any quoted cell whole, wherever the pieces are cut", async () => {
    const cell = fc.string({ unit: fc.constantFrom("x", '"', ",", "\n", "\t", ";", "é", " ") });
    await fc.assert(
      fc.property(fc.array(cell, { minLength: 1 }), fc.integer({ min: 1, max: 40 }), (cells, pieceLength) => {
        const rows = cells.map((text) => `failed,"<${text.replaceAll('"', '""')}>"\r\n`);
        const { entries } = read(`status,outcome\r\n${rows.join("")}`, pieceLength);
        expect(entries.map(({ row }) => row.run.outcome)).toEqual(cells.map((text) => `<${text}>`));
      }),
    );
  });

  it("names a title, and gives each row the line on which it begins", () => {
    const { entries, notes } = read('Monday\r\nid,status\r\n"a\r\nb",failed\r\nc,failed');
    expect(entries.map(({ line }) => line)).toEqual([3, 5]);
    expect(notes).toEqual(['Ignoring line 1, above the runs: "Monday".']);
  });

  it.each([
    ["a,running", "the header has 3 cells, and this row 2"],
    [`a,b,running,${ten}`, "the header has 3 cells, and this row 4"],
    ["a,running,1.76726E+12", "was rounded by a spreadsheet"],
    ["a,running,01/02/2026 10:00", "is not a time"],
  ])("refuses the row %s, and reads the next", (row, cause) => {
    expect(read(`id,status,started_at\n${row}\nb,failed,`).entries).toMatchObject([
      { line: 2, refusal: expect.stringContaining(cause) },
      { row: { id: "b" } },
    ]);
  });

  it.each([
    ["a,running\n", "Found neither JSON nor a header row"],
    ["id  status\n--  ------\n", "between commas, tabs, semicolons or bars"],
    ['id,status\n"a,running\nb,failed\n', "line 2: a quote in this row is never closed"],
    [Buffer.from("id,status\n", "utf16le").toString(), "not UTF-8"],
  ])("gives up on %j, and says why", (text, cause) => expect(() => read(text)).toThrow(cause));
});

it("keeps how much of a joined gap was watched", () => {
  const run = { status: "running", gaps: [{ from: ten, to: ten + 9_000, watchedMs: 4_000 }] };
  expect(read(JSON.stringify(run)).entries[0].row.run).toEqual(run);
});

it("reads JSON Lines with CR line ends", () => {
  expect(read('{"id":1,"status":"failed"}\r{"id":2,"status":"failed"}\r').entries).toMatchObject([
    { line: 1, row: { id: 1 } },
    { line: 2, row: { id: 2 } },
  ]);
});

it("gives each row of an array on one line as it arrives", () => {
  const reader = readerInto();
  expect([...reader.feed('[{"id":1,"status":"failed"},{"id":2,"sta')]).toMatchObject([{ row: { id: 1 } }]);
  expect([...reader.feed('tus":"failed"},')]).toMatchObject([{ row: { id: 2 } }]);
});

it.each([
  ["a line", "", "x", "rowCharacters"],
  ["a JSON string", '[{"id":"', "x", "rowCharacters"],
  ["an indented object", "{\n", '"a":1,\n', "rowCharacters"],
  ["a quoted cell", 'id,status\n"', 'a ""b""\n', "rowCharacters"],
  ["a title", "", "y\n", "titleLines"],
])("refuses %s with no end by its limit's name", (_, start, repeated, limit) => {
  const reader = readerInto();
  const piece = repeated.repeat(65_536);
  expect(() => {
    for (const text of [start, ...Array(70).fill(piece)]) Array.from(reader.feed(text));
  }).toThrow(`(limit ${limit})`);
});

it("fails on no text but with a Refusal", async () => {
  const noise = fc.string({ unit: fc.constantFrom(...'"",,;|\t \n\r[]{}\\x:'), maxLength: 30 });
  await fc.assert(
    fc.property(fc.constantFrom("", "id,status\n", "id\tstatus\n", "[\n"), noise, (start, text) => {
      try {
        read(start + text);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
    { numRuns: 2_000 },
  );
});
