import { type Draft, type Gap, isNumber, type RunFacts } from "./facts.ts";

const maxGaps = 16;

/** The time from `start` to `end` in which somebody was watching. */
export const observedMs = (gaps: RunFacts["gaps"], start: number, end: number): number => {
  let span = end - start;
  if (gaps) for (const gap of gaps) span -= Math.max(0, Math.min(gap.to, end) - Math.max(gap.from, start));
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
    const at = run[key];
    if (isNumber(at)) run[key] = moved(at);
  }
  run.operations &&= run.operations.map((operation) => ({ ...operation, since: moved(operation.since) }));
};

/** Merges the gap with those that it touches, so that no time is excused twice. */
export const addGap = (run: Draft, from: number, to: number): void => {
  if (!isNumber(from) || from >= to) return;
  const added = { from, to };
  const gaps = [added];
  for (const gap of run.gaps ?? []) {
    if (gap.to < from || gap.from > to) gaps.push(gap);
    else {
      added.from = Math.min(added.from, gap.from);
      added.to = Math.max(added.to, gap.to);
    }
  }
  run.gaps = gaps.sort((a, b) => a.from - b.from);
  for (const oldest of gaps.splice(0, gaps.length - maxGaps)) foldIntoStamps(run, oldest);
};
