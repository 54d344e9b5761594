import { Refusal } from "./refusal.ts";

/** The text of one run, and the line on which it begins. */
export interface JsonRecord {
  readonly line: number;
  readonly json: string;
}

/** A batch for each chunk. Not readline, which also ends a line at a U+2028 inside a JSON string. */
export async function* lineBatches(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<ReadonlyArray<string>> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of bytes) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield lines;
  }
  yield [rest + decoder.decode()];
}

const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},]|[^\s[\]{},"]+/g;

/**
 * Cuts lines into records, holding at most one. In JSON Lines each line stands alone, so a broken one spoils no other.
 * An array, or an indented object, is followed by its brackets.
 */
export class RecordSplitter {
  #line = 0;
  #bracketed: boolean | undefined;
  #arrayLine = 0;
  #depth = 0;
  #record = { line: 0, json: "" };

  *feed(text: string): Generator<JsonRecord> {
    const line = ++this.#line;
    const trimmed = text.trim();
    if (!trimmed) return;
    // A title or a fence above the JSON is refused by itself, and says nothing of the shape of what follows.
    if (/^[[{]/.test(trimmed)) this.#bracketed ??= trimmed.startsWith("[") || trimmed === "{";
    if (this.#bracketed) yield* this.#follow(trimmed, line);
    else yield { line, json: trimmed };
  }

  /** Throws a Refusal if the input stopped inside an array or a record. */
  end(): void {
    const line = this.#depth ? this.#record.line : this.#arrayLine;
    if (!line) return;
    const what = this.#depth ? "run" : "array";
    throw new Refusal(`line ${line}: the JSON ${what} that begins here is never closed. Export the file again.`);
  }

  *#follow(text: string, line: number): Generator<JsonRecord> {
    let start = 0;
    for (const { 0: token, index } of text.matchAll(tokens)) {
      if (!this.#depth) {
        if (token === (this.#arrayLine ? "]" : "[")) {
          this.#arrayLine = this.#arrayLine ? 0 : line;
          continue;
        }
        if (token === ",") continue;
        this.#record = { line, json: "" };
        start = index;
      }
      if (token === "{" || token === "[") this.#depth++;
      else if (this.#depth && (token === "}" || token === "]")) this.#depth--;
      if (!this.#depth) {
        yield { line: this.#record.line, json: this.#record.json + text.slice(start, index + token.length) };
      }
    }
    if (this.#depth) this.#record.json += `${text.slice(start)}\n`;
  }
}
