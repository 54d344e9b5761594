/** Reads what was thrown, which can be anything. */
import * as Predicate from "effect/Predicate";

export const hasCode = (error: unknown, code: string): boolean =>
  Predicate.hasProperty(error, "code") && error.code === code;

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
