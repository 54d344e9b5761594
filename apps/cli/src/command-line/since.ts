/** A time in the past, as people type it. One with no zone is on this machine's clock. */
import { misuse } from "./failure.ts";

const units: ReadonlyArray<readonly [names: RegExp, ms: number]> = [
  [/^(s|secs?|seconds?)$/, 1_000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 24 * 3_600_000],
  [/^(w|weeks?)$/, 7 * 24 * 3_600_000],
];

const amountAndUnit = /(\d+(?:\.\d+)?) ?([a-z]+) ?/g;
const date = /^(?<day>today|yesterday|\d{4}-\d\d-\d\d)?[ t]?/;
const time = /(?:(?<hour>\d\d?)(?<rest>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?<zone>z|[+-]\d\d:?\d\d)?)?$/;
const dateAndTime = new RegExp(date.source + time.source);

/** NaN for anything but amounts with their units. */
const ageIn = (text: string): number => {
  const age = text.replace(/ ago$/, "");
  if (!age || age.replace(amountAndUnit, "")) return Number.NaN;
  return [...age.matchAll(amountAndUnit)]
    .map(([, amount, unit = ""]) => Number(amount) * (units.find(([names]) => names.test(unit))?.[1] ?? Number.NaN))
    .reduce((sum, ms) => sum + ms);
};

const twoDigits = (number: number): string => `${number}`.padStart(2, "0");

/** As `2026-01-31 14:05:09`, which `sinceIn` reads back. */
export const localTime = (at: number): string => {
  const when = new Date(at);
  if (Number.isNaN(when.getTime())) return "an unreadable time";
  const day = [when.getFullYear(), when.getMonth() + 1, when.getDate()].map(twoDigits).join("-");
  return `${day} ${[when.getHours(), when.getMinutes(), when.getSeconds()].map(twoDigits).join(":")}`;
};

const dayBefore = (now: number, days: number): string =>
  localTime(new Date(now).setDate(new Date(now).getDate() - days)).slice(0, 10);

/** NaN for anything but a day, a time of day, or both. */
const momentIn = (text: string, now: number): number => {
  const { day, hour, rest = ":00", zone = "" } = dateAndTime.exec(text)?.groups ?? {};
  if (day === undefined && hour === undefined) return Number.NaN;
  const on = (when: string): number =>
    Date.parse(`${when}T${twoDigits(Number(hour ?? 0))}${rest}${zone.toUpperCase()}`);
  if (day === "yesterday") return on(dayBefore(now, 1));
  if (day === "today") return on(dayBefore(now, 0));
  // A time of day alone is the last time that the clock showed it.
  if (day === undefined) return on(dayBefore(now, on(dayBefore(now, 0)) > now ? 1 : 0));
  // `Date` would read 30 February as a day in March.
  return new Date(day).toJSON()?.startsWith(day) ? on(day) : Number.NaN;
};

export const sinceIn = (typed: string, now: number): number => {
  const text = typed.trim().toLowerCase().replace(/\s+/g, " ");
  const since = [now - ageIn(text), momentIn(text, now)].find((at) => !Number.isNaN(new Date(at).getTime()));
  if (since !== undefined) return Math.floor(since);
  throw misuse(
    `--since takes an age such as 90m or "2 days", or a time such as yesterday, 14:00 or "2026-01-31 14:00", not ${JSON.stringify(typed)}.`,
  );
};
