/** Cuts an export into lines, finds its format from the first of them, and reads each row. */
import { type Format, type RawRow, requireRowFits } from "./format.ts";
import { BracketedJson, jsonLines } from "./json.ts";
import { Refusal, shown } from "./refusal.ts";
import { type Row, type RowOptions, readRow } from "./row.ts";
import { tableHeadedBy } from "./table.ts";

export interface ReaderOptions extends Omit<RowOptions, "onUnknownKey"> {
  /** Told what was left unread: a title, or a key that is not known. */
  readonly onNote: (note: string) => void;
}

/** A run, or why it could not be read, with the line on which it begins. */
export type Entry = { readonly line: number } & ({ readonly row: Row } | { readonly refusal: string });

const titleLines = 100;
const unknownKeysNamed = 200;
/** Keys that are alike this far count as one, so that long ones are not all held. */
const keyCharactersCompared = 200;

const opensArrayOfRows = /^\s*\[\s*\{/;

const jsonBegunBy = (text: string): Format | undefined => {
  const line = text.trim();
  if (line === "{" || opensArrayOfRows.test(line) || /^\[\s*\]?$/.test(line)) return new BracketedJson();
  return line.startsWith("{") ? jsonLines : undefined;
};

/** Holds one row at most. Its methods throw a Refusal when nothing more of the input can be read. */
export class ExportReader {
  readonly #options: ReaderOptions;
  readonly #rowOptions: RowOptions;
  readonly #unknownKeys = new Set<string>();
  #format: Format | undefined;
  /** The lines that came before the format was known. */
  readonly #titles: Array<{ readonly line: number; readonly text: string }> = [];
  #line = 1;
  #unfinishedLine = "";
  #endedInCr = false;

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.#rowOptions = { ...options, onUnknownKey: (key) => this.#noteUnknownKey(key) };
  }

  /** Takes the next piece of text, which may end anywhere. */
  *feed(text: string): Generator<Entry> {
    if (text === "") return;
    const fresh = this.#endedInCr ? text.replace(/^\n/, "") : text;
    this.#endedInCr = text.endsWith("\r");
    const lines = fresh.split(/\r\n|\r|\n/);
    const rest = lines.pop() ?? "";
    for (const line of lines) yield* this.#finishLine(line);

    this.#unfinishedLine += rest;
    if (!this.#format && opensArrayOfRows.test(this.#unfinishedLine)) this.#begin(new BracketedJson());
    if (this.#format?.feedPart) {
      yield* this.#read(this.#format.feedPart(this.#unfinishedLine, this.#line));
      this.#unfinishedLine = "";
    }
    requireRowFits(this.#unfinishedLine, this.#line);
  }

  *end(): Generator<Entry> {
    yield* this.#finishLine("");
    if (!this.#format && this.#titles.length > 0) throw this.#noFormat("");
    this.#format?.end();
  }

  *#finishLine(rest: string): Generator<Entry> {
    const text = this.#unfinishedLine + rest;
    const line = this.#line++;
    this.#unfinishedLine = "";
    // A table passes over its own header.
    const format = this.#format ?? jsonBegunBy(text) ?? tableHeadedBy(text);
    if (!format) return this.#holdTitle(text, line);
    if (!this.#format) this.#begin(format);
    yield* this.#read(format.feed(text, line));
  }

  #holdTitle(text: string, line: number): void {
    if (text.includes("\0")) throw new Refusal(`line ${line}: this is not UTF-8 text. Save it as "CSV UTF-8".`);
    if (/^[-+\s,;|"]*$/.test(text)) return;
    this.#titles.push({ line, text: shown(text) });
    if (this.#titles.length > titleLines) throw this.#noFormat(` in the first ${titleLines} lines (limit titleLines)`);
  }

  #begin(format: Format): void {
    this.#format = format;
    for (const { line, text } of this.#titles) this.#options.onNote(`Ignoring line ${line}, above the runs: ${text}.`);
  }

  #noFormat(where: string): Refusal {
    return new Refusal(
      `Found neither JSON nor a header row${where}. A header names status and another known column, such as id or started_at, between commas, tabs, semicolons or bars: use sqlite3 -csv -header, or psql --csv. The input begins ${this.#titles[0]?.text}.`,
    );
  }

  #noteUnknownKey(key: string): void {
    const start = key.slice(0, keyCharactersCompared);
    if (this.#unknownKeys.has(start) || this.#unknownKeys.size >= unknownKeysNamed) return;
    this.#unknownKeys.add(start);
    this.#options.onNote(`Ignoring the unknown key ${shown(key)}.`);
  }

  *#read(rows: Iterable<RawRow>): Generator<Entry> {
    for (const { line, values } of rows) {
      try {
        yield { line, row: readRow(values(), this.#rowOptions) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        yield { line, refusal: error.message };
      }
    }
  }
}
