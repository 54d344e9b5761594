/** A run's past, as the verdict that `runHealth` gives at each moment of it. */
import { harmlessPauseMs, type SteadySigns, usualPauseMs } from "@runwarden/agent-work";
import type { Output } from "@runwarden/protocol";
import {
  applyRunEvent,
  isOpen,
  type RunEvent,
  type RunFacts,
  type RunPolicy,
  type RunVerdict,
  readRun,
  readTime,
  runHealth,
} from "@runwarden/run-health/plain";

export type Stretch = Output<"getRunTimeline">["stretches"][number];

/** What a run's log holds, in the order in which it arrived. */
export type Log = ReadonlyArray<RunEvent | SteadySigns>;

/** An event to replay. One that stands for some of `series` is followed, if it `goesOn`, by more of them until the next. */
interface Replayed {
  readonly event: RunEvent;
  readonly series?: SteadySigns;
  readonly goesOn?: boolean;
}

/**
 * The verdicts from `from` up to `to`, with no event between. Time alone only moves a run up the table of rules, so a
 * reason that has passed never comes back, and bisection finds each change without knowing any threshold.
 */
function* verdictsBetween(verdictAt: (at: number) => RunVerdict, from: number, to: number): Generator<Stretch> {
  while (from < to) {
    const { health, reason } = verdictAt(from);
    const holdsAt = (at: number): boolean => verdictAt(at).reason === reason;
    let end = to;
    let held = holdsAt(to) ? to : from;
    while (end - held > 1) {
      const middle = held + Math.ceil((end - held) / 2);
      if (holdsAt(middle)) held = middle;
      else end = middle;
    }
    yield { health, reason, from, to: end };
    from = end;
  }
}

/** The times in an ascending list from `from` up to, but not including, `to`. */
const timesWithin = (times: ReadonlyArray<number>, from: number, to: number): ReadonlyArray<number> => {
  const countBefore = (time: number): number => {
    let [low, high] = [0, times.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((times[middle] ?? time) < time) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return times.slice(countBefore(from), countBefore(to));
};

/**
 * The signs of a series on which a verdict can turn: its first, its last, and those on either side of an event that
 * was later dated into it. Under a policy for which its pauses are too long, that is all of them. Only the first and
 * the last have a stored time, and the others are taken to be evenly spread.
 */
const signsToReplay = (series: SteadySigns, eventTimes: ReadonlyArray<number>, harmlessMs: number): Array<Replayed> => {
  const { type, from, to, count } = series;
  const last = count - 1;
  const pauseMs = usualPauseMs(series);
  const around = (time: number): Array<number> => {
    const before = Math.floor((time - from) / pauseMs);
    return [before - 1, before, before + 1].filter((index) => index > 0 && index < last);
  };
  const indexes =
    pauseMs < harmlessMs
      ? [...new Set([0, ...timesWithin(eventTimes, from, to + 1).flatMap(around), last])].sort((a, b) => a - b)
      : Array.from({ length: count }, (_, index) => index);
  return indexes.map((index, place) => ({
    event: { type, at: index === last ? to : from + index * pauseMs },
    series,
    goesOn: (indexes[place + 1] ?? index) > index + 1,
  }));
};

/**
 * The events up to `end`, in the order in which they happened, on whole milliseconds. One whose time the rules cannot
 * use is left out: no stretch could start there, and bisection cannot halve a span that floats cannot count.
 */
const inTimeOrder = (log: Log, end: number, now: number, policy: Partial<RunPolicy> | undefined): Array<Replayed> => {
  const eventTimes = [...log.flatMap((entry) => ("at" in entry ? [entry.at] : [])), end].sort((a, b) => a - b);
  const setting = { policy, inOperation: log.some(({ type }) => type === "operation_started") };
  return log
    .flatMap(
      (entry): Array<Replayed> =>
        "at" in entry ? [{ event: entry }] : signsToReplay(entry, eventTimes, harmlessPauseMs(entry.type, setting)),
    )
    .filter(({ event: { at } }) => typeof readTime(at, now) === "number" && at <= end)
    .map((each) => ({ ...each, event: { ...each.event, at: Math.floor(each.event.at) } }))
    .sort((a, b) => a.event.at - b.event.at);
};

/** The facts at a moment at which each of these series is going on. */
const withSignsAt = (facts: RunFacts, goingOn: ReadonlySet<SteadySigns>, at: number): RunFacts =>
  [...goingOn].reduce((known, { type }) => applyRunEvent(known, { type, at }), facts);

/**
 * Stretches that cover a run from its first event to its end, or to `now`. Events count from when they happened, not
 * from when they arrived, and the time since the last one is judged on `stored`, so the picture ends on the verdict
 * of the run's card. Time in which nobody watched, and of which no event tells, is unknown.
 */
export const stretchesOf = (log: Log, stored: RunFacts, now: number, policy?: Partial<RunPolicy>): Array<Stretch> => {
  const current = readRun(stored, now);
  const latest = Math.min(current.endedAt ?? now, now);
  const events = inTimeOrder(log, latest, now, policy);
  const endedAtNoKnownTime = !isOpen(current.status) && current.endedAt == null;
  const end = Math.floor(endedAtNoKnownTime ? (events.at(-1)?.event.at ?? latest) : latest);
  const gapStarts = new Map<number, number>();
  for (const { event } of events) {
    if (event.type !== "observer_gap") continue;
    gapStarts.set(event.at, Math.min(Math.floor(event.from), gapStarts.get(event.at) ?? end));
  }

  const stretches: Array<Stretch> = [];
  const add = (next: Stretch): void => {
    if (next.from >= next.to) return;
    const last = stretches.at(-1);
    // A run that was given up for lost and came back was not ended meanwhile: nobody knew.
    const stretch: Stretch = next.health === "ended" ? { ...next, health: "unknown", reason: "presumed_ended" } : next;
    if (last?.reason === stretch.reason) stretches[stretches.length - 1] = { ...last, to: stretch.to };
    else stretches.push(stretch);
  };

  let facts: RunFacts | undefined;
  const goingOn = new Set<SteadySigns>();
  for (const [index, { event, series, goesOn }] of events.entries()) {
    facts = applyRunEvent(facts, event);
    if (series && goesOn) goingOn.add(series);
    else if (series) goingOn.delete(series);
    const next = events[index + 1]?.event;
    const to = next?.at ?? end;
    const watchedTo = Math.max(event.at, Math.min(gapStarts.get(to) ?? to, to));
    const known = next || current.endedAt != null ? facts : current;
    const verdictAt = (at: number): RunVerdict => runHealth(withSignsAt(known, goingOn, at), at, policy);
    for (const stretch of verdictsBetween(verdictAt, event.at, watchedTo)) add(stretch);
    add({ health: "unknown", reason: "observer_gap", from: watchedTo, to });
  }
  return stretches;
};
