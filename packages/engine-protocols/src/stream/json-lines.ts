/** Splits an engine's output into JSON objects. */
import { type Fields, isFields } from "./json.ts";

const maxLineCharacters = 32 * 1024 * 1024;

/**
 * Returns a function that takes output in pieces and gives the JSON objects whose lines it completed. Other lines are
 * ignored. One over the limit is discarded as it arrives, and shows as `oversized`.
 */
export const makeLineDecoder = (limit = maxLineCharacters): ((piece: string) => Array<Fields | "oversized">) => {
  let line: string | undefined = "";
  const append = (part: string): void => {
    line = line === undefined || line.length + part.length > limit ? undefined : line + part;
  };
  return (piece) => {
    const parts = piece.split("\n");
    const unfinished = parts.pop() ?? "";
    const decoded = parts.flatMap((part): Array<Fields | "oversized"> => {
      append(part);
      const whole = line;
      line = "";
      return whole === undefined ? ["oversized"] : parse(whole);
    });
    append(unfinished);
    return decoded;
  };
};

const parse = (line: string): Array<Fields> => {
  try {
    return [JSON.parse(line)].filter(isFields);
  } catch {
    return [];
  }
};
