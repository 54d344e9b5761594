/** Times as hosts really hold them, read into epoch milliseconds. */

/** Epoch milliseconds as a number, a BigInt or text; a `Date`; or ISO text with a zone. */
export type TimeInput = number | bigint | string | Date;

/** A clock before September 2001 is a virtual one, on which small and negative times are ordinary. */
const realClocksFrom = 1e12;
/** As milliseconds this is March 1973, and as seconds the year 5138. */
const leastRealMilliseconds = 1e11;
const earliestDate = -8.64e15;

const numeric = /^[+-]?\d+(\.\d*)?(e[+-]?\d+)?$/i;
const isoDate = /(\d{4}-\d\d-\d\d)/.source;
const isoClock = /(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)/.source;
const isoZone = /(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)/.source;
const isoWithZone = new RegExp(`^${isoDate}[T ]${isoClock} ?${isoZone}$`, "i");
const blankOrEndless = /^(-?infinity)?$/i;

/** Text with no zone is unreadable: `Date.parse` would take it for this machine's time, and could be hours out. */
const parseText = (text: string): number | "unreadable" => {
  if (blankOrEndless.test(text)) return Number.NaN;
  if (numeric.test(text)) return Number(text);
  const [, date, clock, zoneHours = "+00", zoneMinutes = "00"] = isoWithZone.exec(text) ?? [];
  const time = date ? Date.parse(`${date}T${clock}${zoneHours}:${zoneMinutes}`) : Number.NaN;
  return Number.isNaN(time) ? "unreadable" : time;
};

/** NaN for a value that stands for no time. */
const parse = (value: TimeInput): number | "unreadable" => {
  if (typeof value === "number" || typeof value === "bigint") return Number(value);
  if (typeof value === "string") return parseText(value.trim());
  // `instanceof` would miss a Date from another realm, as in a test runner's sandbox.
  return typeof value.getTime === "function" ? value.getTime() : "unreadable";
};

/**
 * A time in epoch milliseconds. Null for what stands for no time: absent, blank, not finite, or on a real clock zero
 * or less. `"unreadable"` for a time that cannot be placed, such as epoch seconds or text with no zone.
 */
export const readTime = (value: TimeInput | null | undefined, now: number): number | null | "unreadable" => {
  if (value === null || value === undefined) return null;
  const time = parse(value);
  if (time === "unreadable") return time;
  if (!Number.isFinite(time) || time < earliestDate) return null;
  if (now < realClocksFrom || time >= leastRealMilliseconds) return time;
  return time > 0 ? "unreadable" : null;
};

/** A time with no clock to judge it against, or null. */
export const readAnyTime = (value: TimeInput | null | undefined): number | null => {
  const time = readTime(value, 0);
  return time === "unreadable" ? null : time;
};

/** The moment of a verdict, in epoch milliseconds. Throws a TypeError without one, since no limit would ever pass. */
export const readNow = (now: TimeInput): number => {
  const time = readAnyTime(now);
  if (time !== null) return time;
  const given = typeof now === "string" ? JSON.stringify(now) : String(now);
  throw new TypeError(`now is ${given}. Pass the current time: epoch milliseconds, a Date, or ISO text with a zone.`);
};
