/** What each format of an export does: it cuts lines into rows of named values. */
import { Refusal } from "./refusal.ts";

/** A row's values under the host's own keys. A table can have one key twice. */
export type Values = ReadonlyArray<readonly [key: string, value: unknown]>;

export interface RawRow {
  /** Where it begins. */
  readonly line: number;
  /** Throws a Refusal if this row is malformed, which spoils no other. */
  readonly values: () => Values;
}

export interface Format {
  /** Takes a line without its end. Throws a Refusal when nothing more can be read. */
  feed(text: string, line: number): Iterable<RawRow>;
  /** Takes the start of a line whose rest is still to come. Only a format whose lines can hold many rows has it. */
  feedPart?(text: string, line: number): Iterable<RawRow>;
  /** Throws a Refusal if the input stopped inside a row. */
  end(): void;
}

const rowCharacters = 4_000_000;

/** Called on whatever is held until its end arrives, which bounds the memory that an export takes. */
export const requireRowFits = (held: string, line: number): void => {
  if (held.length <= rowCharacters) return;
  throw new Refusal(
    `line ${line}: the row that begins here is longer than ${rowCharacters} characters (limit rowCharacters). Look for a quote or bracket that is never closed, or export fewer columns.`,
  );
};
