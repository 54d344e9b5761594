/** What looks at a command's processes say about its run. The command keeps its own output, so nothing else can. */
import type { ProcessState, UnstampedRunEvent } from "@runwarden/run-health/plain";

/** Someone who sits at the terminal answers sooner. */
const needsPersonAfterMs = 60_000;
const quietAfterMs = 30_000;
const repeatEveryMs = 5 * 60_000;

export interface ProcessWatch {
  readonly looked: (state: ProcessState, now: number) => ReadonlyArray<UnstampedRunEvent>;
  /** The command showed activity in another way. */
  readonly active: (now: number) => void;
}

/** With `streams`, only the engine's events are activity: one that hangs may still print and compute. */
export const makeProcessWatch = (streams: boolean, startedAt: number): ProcessWatch => {
  let activeAt = startedAt;
  let blockedAt: number | undefined;
  let parked = false;
  let told: { readonly state: ProcessState; readonly at: number } | undefined;

  const active = (now: number): void => {
    [activeAt, blockedAt, told] = [now, undefined, undefined];
  };

  const parkFor = (state: ProcessState, now: number): ReadonlyArray<UnstampedRunEvent> => {
    blockedAt = state === "waiting-for-input" ? (blockedAt ?? now) : undefined;
    const needsPerson = blockedAt !== undefined && now - blockedAt >= needsPersonAfterMs;
    if (needsPerson === parked) return [];
    parked = needsPerson;
    const detail = "The command is blocked on its input. Give it that where it runs, or cancel it.";
    return [parked ? { type: "parked", reason: "human", detail } : { type: "resumed" }];
  };

  const evidenceOf = (state: ProcessState, now: number): ReadonlyArray<UnstampedRunEvent> => {
    if (!streams && (state === "computing" || state === "io")) {
      active(now);
      return [{ type: "activity" }];
    }
    const isNews = state !== told?.state || now - told.at >= repeatEveryMs;
    if (state === "unknown" || now - activeAt < quietAfterMs || !isNews) return [];
    told = { state, at: now };
    return [{ type: "processes", state }];
  };

  return { active, looked: (state, now) => [...parkFor(state, now), ...evidenceOf(state, now)] };
};
