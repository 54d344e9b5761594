/** JSON exports: one object a line, or objects that are found by their brackets. */
import { cleanText } from "@runwarden/work-report/plain";
import { isObject } from "./fields.ts";
import { type Format, type RawRow, requireRowFits, type Values } from "./format.ts";
import { Refusal, shown } from "./refusal.ts";

/** A 64-bit id would lose its last digits as a number, and name another run. */
const keepingBigIntegers = (_: string, value: unknown, context?: { readonly source?: string }): unknown =>
  Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;

const parse = (json: string): Values => {
  let value: unknown;
  try {
    value = /\d{16}/.test(json) ? JSON.parse(json, keepingBigIntegers) : JSON.parse(json);
  } catch (error) {
    const cause = cleanText(error instanceof Error ? error.message.replace(/ \(line \d+ column \d+\)$/, "") : "", 120);
    throw new Refusal(`not valid JSON: ${cause}. Give a JSON array or one object a line, in UTF-8.`);
  }
  if (isObject(value)) return Object.entries(value);
  throw new Refusal(`${shown(value)} is not a run. Give an object with a status and its times.`);
};

const jsonRow = (json: string, line: number): RawRow => ({ line, values: () => parse(json) });

/** Each line stands alone, so a broken one spoils no other. */
export const jsonLines: Format = {
  feed: (text, line) => (text.trim() ? [jsonRow(text.trim(), line)] : []),
  end: () => {},
};

/** Arrays and indented objects. An array on one line can be of any length, so it is followed character by character. */
export class BracketedJson implements Format {
  /** Where the open array of rows began. */
  #arrayLine: number | undefined;
  #row: { readonly line: number; json: string } | undefined;
  /** Of the brackets inside the row. */
  #depth = 0;
  #within: "structure" | "string" | "escape" = "structure";

  feed(text: string, line: number): Iterable<RawRow> {
    return this.feedPart(`${text}\n`, line);
  }

  *feedPart(text: string, line: number): Generator<RawRow> {
    let start = 0;
    for (let index = 0; index < text.length; index++) {
      const character = text.charAt(index);
      if (!this.#row) {
        if (this.#takeBetweenRows(character, line)) continue;
        this.#row = { line, json: "" };
        start = index;
      }
      if (!this.#endsRow(character)) continue;
      const row = this.#row;
      this.#row = undefined;
      const json = (row.json + text.slice(start, index + 1)).replace(/[,\n]$/, "");
      yield jsonRow(json, row.line);
    }
    if (!this.#row) return;
    this.#row.json += text.slice(start);
    requireRowFits(this.#row.json, this.#row.line);
  }

  end(): void {
    const line = this.#row?.line ?? this.#arrayLine;
    if (line === undefined) return;
    const what = this.#row ? "run" : "array";
    throw new Refusal(`line ${line}: the JSON ${what} that begins here is never closed. Export the file again.`);
  }

  /** False if the character begins a row. */
  #takeBetweenRows(character: string, line: number): boolean {
    if (character === "[" && this.#arrayLine === undefined) this.#arrayLine = line;
    else if (character === "]" && this.#arrayLine !== undefined) this.#arrayLine = undefined;
    else return character === "," || character.trim() === "";
    return true;
  }

  /** A row ends at its closing bracket. What has no brackets, and will be refused, ends at a comma or the line's end. */
  #endsRow(character: string): boolean {
    // No string spans lines, so a lost quote spoils no more than its own.
    if (character === "\n") this.#within = "structure";
    if (this.#within !== "structure") {
      this.#followString(character);
      return false;
    }
    if (character === '"') this.#within = "string";
    if (character === "{" || character === "[") this.#depth++;
    if (this.#depth === 0) return character === "," || character === "\n";
    if (character === "}" || character === "]") this.#depth--;
    return this.#depth === 0;
  }

  #followString(character: string): void {
    if (this.#within === "escape") this.#within = "string";
    else if (character === "\\") this.#within = "escape";
    else if (character === '"') this.#within = "structure";
  }
}
