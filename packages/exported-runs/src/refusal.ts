import { cleanText } from "@runwarden/work-report/plain";

/** Input that `check` will not guess at. The message names the value and the fix. */
export class Refusal extends Error {}

/** A value from the input, short and safe to print in a terminal. */
export const shown = (value: unknown): string => cleanText(JSON.stringify(value) ?? "", 80);

export const isBlank = (value: unknown): boolean => value == null || (typeof value === "string" && !value.trim());

/** Runs `read`, and puts `place` in front of its refusal. */
export const at = <A>(place: string, read: () => A): A => {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${place}: ${error.message}`) : error;
  }
};
