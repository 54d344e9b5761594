import type { Failure } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";

export { brief, decoder } from "@runwarden/supervisor/internal";

export const invalid = (message: string): Failure => fail("invalid", message);

/** In JavaScript, as in JSON, a key that is undefined means the same as one that is left out. */
export const withoutUndefined = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(withoutUndefined);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  const defined = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(defined.map(([key, field]) => [key, withoutUndefined(field)]));
};
