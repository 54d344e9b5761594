/** Reads what has been added to an engine's log of a session. */
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { StringDecoder } from "node:string_decoder";
import { type Fields, makeLineDecoder } from "@runwarden/engine-protocols/driving";

/** A log can hold weeks of work, and only its newest turn matters. */
const firstReadBytes = 4 * 2 ** 20;

/** Each call gives the lines that are new. A log that is missing or cannot be read has none. */
export const tailLog = (path: string): (() => Promise<ReadonlyArray<Fields>>) => {
  const linesIn = makeLineDecoder();
  const decoder = new StringDecoder();
  let offset: number | undefined;
  return async () => {
    const lines: Array<Fields | "oversized"> = [];
    try {
      const { size } = await stat(path);
      if (offset === undefined || offset > size) offset = Math.max(0, size - firstReadBytes);
      if (offset === size) return [];
      for await (const bytes of createReadStream(path, { start: offset, end: size - 1 })) {
        offset += bytes.length;
        lines.push(...linesIn(decoder.write(bytes)));
      }
    } catch {
      // The hooks and the listing then stand alone.
    }
    return lines.filter((line) => line !== "oversized");
  };
};
