/** CSV, TSV and their kin, as sqlite3, psql and spreadsheets export them. */
import { CsvError, parse } from "csv-parse/sync";
import { type Format, type RawRow, requireRowFits, type Values } from "./format.ts";
import { Refusal } from "./refusal.ts";
import { fieldNamed } from "./row.ts";

const separators = [",", "\t", ";", "|"];

/** How exporters write a missing value, when not as an empty cell. */
const nulls: ReadonlySet<string> = new Set(["\\N", "NULL", "null", "(null)"]);

/** The rule under a printed table's header, or psql's count of rows. */
const decoration = /^([-+|:\s]+|\(\d+ rows?\))$/;

/** Undefined while a quoted cell is open. */
const cellsOf = (text: string, delimiter: string): Array<string> | undefined => {
  if (!text.includes('"')) return text.split(delimiter).map((cell) => cell.trim());
  try {
    const [cells = []] = parse(text, {
      delimiter,
      // sqlite3's tabs and psql's text quote nothing, so a quote inside a cell, as in a JSON column, is the cell's own.
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      // The text is one row, and holds no CR.
      record_delimiter: "\r",
    });
    return cells.map((cell) => cell.trim());
  } catch (error) {
    if (error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED") return undefined;
    throw error;
  }
};

const hasOddQuotes = (text: string): boolean => text.split('"').length % 2 === 0;

class Table implements Format {
  readonly #separator: string;
  readonly #header: ReadonlyArray<string>;
  /** A row whose quoted cell goes on in the next line. */
  #open: { readonly line: number; text: string } | undefined;

  constructor(separator: string, header: ReadonlyArray<string>) {
    this.#separator = separator;
    this.#header = header;
  }

  feed(text: string, line: number): Array<RawRow> {
    const row = this.#open ?? { line, text };
    if (this.#open) {
      row.text += `\n${text}`;
      requireRowFits(row.text, row.line);
      // Only such a line can close the cell, so a long cell is not parsed again for each of its lines.
      if (!hasOddQuotes(text)) return [];
    }
    const cells = cellsOf(row.text, this.#separator);
    this.#open = cells ? undefined : row;
    if (!cells || decoration.test(row.text) || this.#holdsNoRun(cells)) return [];
    return [{ line: row.line, values: () => this.#valuesOf(cells) }];
  }

  end(): void {
    if (!this.#open) return;
    throw new Refusal(`line ${this.#open.line}: a quote in this row is never closed. Export the file again, as CSV.`);
  }

  /** An empty row, or the header again where two exports were joined. */
  #holdsNoRun(cells: ReadonlyArray<string>): boolean {
    return cells.every((cell) => cell === "") || this.#header.every((name, column) => name === cells[column]);
  }

  /** With a cell too many or too few, every later one would be read as another column's. */
  #valuesOf(cells: ReadonlyArray<string>): Values {
    const named = this.#header.findLastIndex((name) => name !== "") + 1;
    if (cells.length < named || cells.length > this.#header.length) {
      throw new Refusal(
        `the header has ${this.#header.length} cells, and this row ${cells.length}. Export it as CSV, which quotes separators and line breaks.`,
      );
    }
    return cells.flatMap((cell, column) => {
      const key = this.#header[column];
      return key ? [[key, nulls.has(cell) ? null : cell] as const] : [];
    });
  }
}

/** The table that this line heads, if it names the status and another known column. One alone may be a title's word. */
export const tableHeadedBy = (text: string): Format | undefined => {
  for (const separator of separators) {
    const header = cellsOf(text, separator) ?? [];
    const known = new Set(header.map(fieldNamed).filter((name) => name !== undefined));
    if (known.has("status") && known.size > 1) return new Table(separator, header);
  }
  return undefined;
};
