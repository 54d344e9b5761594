/**
 * Reads an engine's JSON one field at a time. A Schema would refuse a whole line for one changed field, and so lose a
 * turn's ending to a new engine version; here that field reads as absent.
 */

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

export const list = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : []);

/** Blank reads as absent. */
export const text = (value: unknown): string | undefined =>
  typeof value === "string" && value.trim() !== "" ? value : undefined;

/** A count, price or time. The upper bound keeps sums of them finite. */
export const amount = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined;

export const epochSeconds = (value: unknown): number | undefined => {
  const seconds = amount(value);
  return seconds ? Math.round(seconds * 1000) : undefined;
};

/** A JSON-RPC id, which may be a number or a string. */
export const rpcId = (value: unknown): string | undefined => (typeof value === "number" ? `${value}` : text(value));

export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** `JSON.parse` accepts deeper nesting than `JSON.stringify` can write back. */
export const stringify = (value: unknown): string | undefined => {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
};

/** The parts that are text, as one sentence. */
export const phrase = (...parts: ReadonlyArray<unknown>): string => parts.filter(text).join(" ");
