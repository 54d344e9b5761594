const MINUTE = 60_000;

export const isFiniteNumber = (value: unknown): value is number => Number.isFinite(value);

/** "45 s", "9 min", "3 h 20 min", "4 days": rounded down, so an age is never overstated. */
export const duration = (ms: number): string => {
  const minutes = Math.floor(ms / MINUTE);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return `${Math.max(0, Math.floor(ms / 1000))} s`;
  if (hours < 1) return `${minutes} min`;
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return minutes % 60 === 0 ? `${hours} h` : `${hours} h ${minutes % 60} min`;
};

export const ago = (at: number, now: number): string => `${duration(now - at)} ago`;

/** Puts a time, past or future, into words. */
export type TimeInWords = (at: number, now: number) => string;

const relative: TimeInWords = (at, now) => (at > now ? `in ${duration(at - now)}` : ago(at, now));

const MAX_DATE = 8.64e15;
const MAX_CACHED = 512;
const zones = new Map<string, TimeInWords>();

const remember = <Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value => {
  const known = cache.get(key);
  if (known !== undefined) return known;
  if (cache.size >= MAX_CACHED) cache.clear();
  const made = make();
  cache.set(key, made);
  return made;
};

/** Null for a zone that Intl lacks. */
const wallClockIn = (timeZone: string): Intl.DateTimeFormat | null => {
  try {
    return new Intl.DateTimeFormat("en-GB", {
      timeZone,
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
      timeZoneName: "short",
    });
  } catch {
    return null;
  }
};

/** Intl costs more than the rest of a report, so each zone's formatter is kept, and so are the minutes it has written. */
const inZone = (timeZone: string): TimeInWords => {
  const format = wallClockIn(timeZone);
  if (!format) return relative;
  const minutes = new Map<number, string>();
  return (at, now) => {
    if (Math.abs(at) > MAX_DATE) return relative(at, now);
    const wallClock = remember(minutes, Math.floor(at / MINUTE), () => format.format(at));
    return `${relative(at, now)} (${wallClock})`;
  };
};

/** Relative words, followed by the wall clock when the zone is known. A mistyped one must not cost the report. */
export const timeWordsIn = (timeZone: string | null | undefined): TimeInWords =>
  timeZone ? remember(zones, timeZone, () => inZone(timeZone)) : relative;
