import { isBlank, Refusal, shown } from "./refusal.ts";

const decimal = /^[+-]?\d+(\.\d*)?(e[+-]?\d+)?$/i;
/** How a spreadsheet writes a long number that it has rounded to fit a column: 1.76726E+12 is any of 166 minutes. */
const rounded = /^\d(\.\d{1,8})?E\+\d+$/;

const isoDate = /(\d{4}-\d\d-\d\d)/;
const isoClock = /(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)?)?/;
const isoZone = /(Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?(?: UTC)?)?/;
const iso = new RegExp(`^${isoDate.source}${isoClock.source} ?${isoZone.source}$`, "i");
const forms = "Give ISO text with a zone (2026-01-31T10:00:00Z), epoch seconds or epoch milliseconds.";

/** The two ranges are far apart, so that a Julian day, 20260131 or microseconds is refused rather than misread. */
const fromEpoch = (count: number): number => {
  if (count >= 1e8 && count < 1e10) return Math.round(count * 1000);
  if (count >= 3e11 && count < 1e13) return Math.round(count);
  throw new Refusal(`${count} is not a plausible time in seconds or milliseconds. ${forms}`);
};

const fromIso = (text: string, assumeUtc: boolean): number => {
  const [, date, clock = "00:00", seconds = "00", fraction = "", zone, hours = "+00", minutes = "00"] =
    iso.exec(text) ?? [];
  if (!date) throw new Refusal(`${shown(text)} is not a time. ${forms}`);
  const time = Date.parse(`${date}T${clock}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}${hours}:${minutes}`);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(time) || new Date(date).getUTCDate() !== Number(date.slice(8))) {
    throw new Refusal(`${shown(text)} is not a real date and time. Check its month, day, hour and zone.`);
  }
  if (!zone && !assumeUtc) throw new Refusal(`${shown(text)} has no time zone. Add one, or pass --assume-utc.`);
  return time;
};

/** Epoch milliseconds, or null for what stores write in place of a time: blank, 0, and PostgreSQL's infinity. */
export const readTime = (value: unknown, assumeUtc: boolean): number | null => {
  if (typeof value === "number") return value === 0 ? null : fromEpoch(value);
  if (isBlank(value)) return null;
  if (typeof value !== "string") throw new Refusal(`${shown(value)} is not a time. ${forms}`);
  const text = value.trim();
  if (rounded.test(text)) {
    throw new Refusal(
      `${shown(text)} was rounded by a spreadsheet. Format the column as a number, and export it again.`,
    );
  }
  if (decimal.test(text)) return readTime(Number(text), assumeUtc);
  if (/^-?infinity$/.test(text)) return null;
  const time = fromIso(text, assumeUtc);
  // The epoch itself, and year 1, are the zero values of a time in many languages.
  return time > 0 ? time : null;
};

/** The value of `--now`, in any form that a row's time can have. Throws an Error that names the fix. */
export const parseNow = (text: string, assumeUtc = false): number => {
  const now = readTime(text, assumeUtc);
  if (now === null) throw new Refusal(`${shown(text)} is not a time. ${forms}`);
  return now;
};
