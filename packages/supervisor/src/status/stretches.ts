/** A run's past, as the verdict that `runHealth` gives at each moment of it. */
import type { Output } from "@runwarden/protocol";
import {
  applyRunEvent,
  isOpen,
  type RunEvent,
  type RunFacts,
  type RunPolicy,
  readRun,
  readTime,
  runHealth,
} from "@runwarden/run-health/plain";

export type Stretch = Output<"getRunTimeline">["stretches"][number];

/**
 * The verdicts from `from` up to `to`, with no event between. Time alone only moves a run up the table of rules, so a
 * reason that has passed never comes back, and bisection finds each change without knowing any threshold.
 */
function* verdictsBetween(facts: RunFacts, from: number, to: number, policy?: Partial<RunPolicy>): Generator<Stretch> {
  while (from < to) {
    const { health, reason } = runHealth(facts, from, policy);
    const holdsAt = (at: number): boolean => runHealth(facts, at, policy).reason === reason;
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

/**
 * The events up to `end`, in the order in which they happened, on whole milliseconds. One whose time the rules cannot
 * use is left out: no stretch could start there, and bisection cannot halve a span that floats cannot count.
 */
const inTimeOrder = (log: ReadonlyArray<RunEvent>, end: number, now: number): Array<RunEvent> =>
  log
    .filter(({ at }) => typeof readTime(at, now) === "number" && at <= end)
    .map((event) => ({ ...event, at: Math.floor(event.at) }))
    .sort((a, b) => a.at - b.at);

/**
 * Stretches that cover a run from its first event to its end, or to `now`. Events count from when they happened, not
 * from when they arrived, and the time since the last one is judged on `stored`, so the picture ends on the verdict
 * of the run's card. Time in which nobody watched, and of which no event tells, is unknown.
 */
export const stretchesOf = (
  log: ReadonlyArray<RunEvent>,
  stored: RunFacts,
  now: number,
  policy?: Partial<RunPolicy>,
): Array<Stretch> => {
  const current = readRun(stored, now);
  const latest = Math.min(current.endedAt ?? now, now);
  const events = inTimeOrder(log, latest, now);
  const endedAtNoKnownTime = !isOpen(current.status) && current.endedAt == null;
  const end = Math.floor(endedAtNoKnownTime ? (events.at(-1)?.at ?? latest) : latest);
  const gapStarts = new Map<number, number>();
  for (const event of events) {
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
  for (const [index, event] of events.entries()) {
    facts = applyRunEvent(facts, event);
    const next = events[index + 1];
    const to = next?.at ?? end;
    const watchedTo = Math.max(event.at, Math.min(gapStarts.get(to) ?? to, to));
    const known = next || current.endedAt != null ? facts : current;
    for (const stretch of verdictsBetween(known, event.at, watchedTo, policy)) add(stretch);
    add({ health: "unknown", reason: "observer_gap", from: watchedTo, to });
  }
  return stretches;
};
