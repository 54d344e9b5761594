/** Observer gaps: time in which nobody was watching, and which therefore counts toward no limit. */
import { type Draft, type Gap, isNumber, type RunFacts, stampKeys } from "./facts.ts";

const maxGaps = 16;

const overlapMs = (gap: Gap, start: number, end: number): number =>
  Math.max(0, Math.min(gap.to, end) - Math.max(gap.from, start));

const unwatchedMs = (gap: Gap): number => gap.to - gap.from - (gap.watchedMs ?? 0);

/** The time from `start` to `end` in which somebody was watching. Within a joined gap, it is the least that it can be. */
export const observedMs = (gaps: ReadonlyArray<Gap>, start: number, end: number): number => {
  let observed = end - start;
  for (const gap of gaps) observed -= Math.min(overlapMs(gap, start, end), unwatchedMs(gap));
  return Math.max(0, observed);
};

const touches = (a: Gap, b: Gap): boolean => a.from <= b.to && b.from <= a.to;

/** The watched time in `gap` that can lie outside `other`. */
const watchedOutside = (gap: Gap, other: Gap): number =>
  Math.min(gap.watchedMs ?? 0, gap.to - gap.from - overlapMs(gap, other.from, other.to));

/** One gap that spans both, and remembers how much of that span was watched. */
const joined = (a: Gap, b: Gap): Gap => {
  const span = { from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) };
  const between = Math.max(0, b.from - a.to, a.from - b.to);
  const watchedMs = between + watchedOutside(a, b) + watchedOutside(b, a);
  return watchedMs > 0 ? { ...span, watchedMs } : span;
};

/** Every time from which a rule counts an age. */
const timesCountedFrom = (run: RunFacts): ReadonlyArray<number> =>
  [...stampKeys.map((key) => run[key]), run.waitingUntil, ...(run.operations ?? []).map(({ since }) => since)].filter(
    isNumber,
  );

/**
 * Joins the oldest two neighbours that hold no stamp, which changes no age; failing that, the oldest two. The stamps
 * themselves never move, since reports show them and a mark's key is made of them.
 */
const withOneFewer = (gaps: ReadonlyArray<Gap>, stamps: ReadonlyArray<number>): ReadonlyArray<Gap> => {
  const pairs = gaps.flatMap((gap, index) => {
    const next = gaps[index + 1];
    return next ? [{ index, both: joined(gap, next) }] : [];
  });
  const holdsStamp = ({ from, to }: Gap): boolean => stamps.some((stamp) => from < stamp && stamp < to);
  const pair = pairs.find(({ both }) => !holdsStamp(both)) ?? pairs[0];
  return pair ? gaps.toSpliced(pair.index, 2, pair.both) : gaps;
};

/** Joins the gap with those that it touches, so that no time is excused twice. */
export const addGap = (run: Draft, gap: Gap): void => {
  if (gap.from >= gap.to) return;
  const known = run.gaps ?? [];
  const apart = known.filter((other) => !touches(other, gap));
  const whole = known.filter((other) => touches(other, gap)).reduce(joined, gap);
  const gaps = [...apart, whole].sort((a, b) => a.from - b.from);
  run.gaps = gaps.length > maxGaps ? withOneFewer(gaps, timesCountedFrom(run)) : gaps;
};
