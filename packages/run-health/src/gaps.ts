import { maxGaps } from "./bounds.ts";
import { type Draft, type Gap, isNumber, type RunFacts } from "./facts.ts";

/** The time from `start` to `end` in which somebody was watching. A gap that ends after `horizon` is not evidence. */
export const observedMs = (gaps: RunFacts["gaps"], start: number, end: number, horizon: number): number => {
  let span = end - start;
  if (gaps) {
    for (const gap of gaps) {
      if (gap.to <= horizon) span -= Math.max(0, Math.min(gap.to, end) - Math.max(gap.from, start));
    }
  }
  return Math.max(0, span);
};

/** Moves every stamp before the gap's end forward, so that its age stays the same once the gap is forgotten. */
const foldIntoStamps = (run: Draft, { from, to }: Gap): void => {
  const moved = (at: number): number => Math.max(at, Math.min(to, at + to - from));
  for (const key of [
    "startedAt",
    "lastAliveAt",
    "lastProgressAt",
    "waitingUntil",
    "waitingSince",
    "cancelRequestedAt",
    "lastActivityAt",
    "peerSince",
    "probedAt",
  ] as const) {
    if (isNumber(run[key])) run[key] = moved(run[key]);
  }
  run.operations &&= run.operations.map((operation) => ({ ...operation, since: moved(operation.since) }));
};

/** Merges the gap with those that it touches, so that no time is excused twice. */
export const addGap = (run: Draft, from: number, to: number): void => {
  if (!isNumber(from) || from >= to) return;
  const gaps = [];
  for (const gap of run.gaps ?? []) {
    if (gap.to < from || gap.from > to) gaps.push(gap);
    else {
      from = Math.min(gap.from, from);
      to = Math.max(gap.to, to);
    }
  }
  gaps.push({ from, to });
  run.gaps = gaps.sort((a, b) => a.from - b.from);
  for (const oldest of gaps.splice(0, gaps.length - maxGaps)) foldIntoStamps(run, oldest);
};
