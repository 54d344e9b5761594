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

/** Words for a moment, past or future. */
export type Moment = (at: number, now: number) => string;

const relative: Moment = (at, now) => (at > now ? `in ${duration(at - now)}` : ago(at, now));

const MAX_DATE = 8.64e15;
const MAX_CACHED = 512;
const zones = new Map<string, Moment>();

const remember = <Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value => {
  const known = cache.get(key);
  if (known !== undefined) return known;
  if (cache.size >= MAX_CACHED) cache.clear();
  const made = make();
  cache.set(key, made);
  return made;
};

/** Intl costs more than the rest of a report, so each zone's formatter is kept, and so are the minutes it has written. */
const inZone = (timeZone: string): Moment => {
  const format = new Intl.DateTimeFormat("en-GB", {
    timeZone,
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  const minutes = new Map<number, string>();
  return (at, now) => {
    if (Math.abs(at) > MAX_DATE) return relative(at, now);
    return `${relative(at, now)} (${remember(minutes, Math.floor(at / MINUTE), () => format.format(at))})`;
  };
};

/** Relative words, followed by the wall clock when there is a zone. Throws a RangeError for a zone that Intl lacks. */
export const momentIn = (timeZone: string | null | undefined): Moment =>
  timeZone ? remember(zones, timeZone, () => inZone(timeZone)) : relative;
