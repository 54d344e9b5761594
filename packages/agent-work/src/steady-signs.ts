/**
 * Heartbeats, and activity that says nothing more, come too often to log. While they come steadily, a run keeps only
 * when they began and ended and how many there were, which is all that a replay of its verdicts needs.
 */
import { defaultRunPolicy, type RunEvent, type RunPolicy, type UnstampedRunEvent } from "@runwarden/run-health/plain";

/** `count` signs of one type, with no logged event between them. The first came at `from`, and the last at `to`. */
export interface SteadySigns {
  readonly type: "heartbeat" | "activity";
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

/** A pause this short is not kept, however uneven, so a threshold that is later set below it cannot find it. */
const briefPauseMs = 90_000;
/** A longer pause is not kept either if it is within this share of the usual one, as with a job that cron starts. */
const unevenness = 0.1;

/** The type of an event that shows life and says nothing else. */
const bareSignOf = (event: UnstampedRunEvent): SteadySigns["type"] | undefined => {
  if (event.type === "activity") return event.fingerprint || event.label ? undefined : "activity";
  return event.type === "heartbeat" ? "heartbeat" : undefined;
};

/** Whether an event is of a kind that an idle run repeats, and so may go unlogged. */
export const isRoutine = (event: UnstampedRunEvent): boolean =>
  event.type === "processes" || bareSignOf(event) !== undefined;

/** What the signs are judged under. */
interface Setting {
  readonly policy: Partial<RunPolicy> | undefined;
  /** Whether an operation may be open, whose verdict asks if a heartbeat came after its budget ran out. */
  readonly inOperation: boolean;
}

/** Between two signs that are closer together than this, no verdict depends on when exactly the first one came. */
export const harmlessPauseMs = (type: SteadySigns["type"], { policy, inOperation }: Setting): number => {
  const { stalledAfterMs, quietAfterMs, operationGraceMs } = { ...defaultRunPolicy, ...policy };
  if (type === "activity") return Math.min(stalledAfterMs, quietAfterMs, operationGraceMs);
  return inOperation ? Math.min(stalledAfterMs, operationGraceMs) : stalledAfterMs;
};

export const usualPauseMs = ({ from, to, count }: SteadySigns): number => (to - from) / Math.max(1, count - 1);

const keepsPace = (signs: SteadySigns, at: number, setting: Setting): boolean => {
  const pauseMs = at - signs.to;
  if (pauseMs < 0) return false;
  // Both times of a pair are kept.
  if (signs.count === 1) return true;
  const usualMs = usualPauseMs(signs);
  const longerMs = Math.max(pauseMs, usualMs);
  if (longerMs >= harmlessPauseMs(signs.type, setting)) return false;
  return longerMs <= briefPauseMs || Math.abs(pauseMs - usualMs) <= usualMs * unevenness;
};

/** The signs with one more. Undefined if the event is no bare sign or breaks their pace, so that it must be logged. */
export const withSign = (
  unlogged: ReadonlyArray<SteadySigns>,
  event: RunEvent,
  setting: Setting,
): ReadonlyArray<SteadySigns> | undefined => {
  const type = bareSignOf(event);
  if (type === undefined) return undefined;
  const signs = unlogged.find((each) => each.type === type);
  if (!signs) return [...unlogged, { type, from: event.at, to: event.at, count: 1 }];
  if (!keepsPace(signs, event.at, setting)) return undefined;
  return unlogged.map((each) => (each === signs ? { ...signs, to: event.at, count: signs.count + 1 } : each));
};
