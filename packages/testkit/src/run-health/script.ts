import type { Health, RunEvent, RunStatus } from "@runwarden/run-health/plain";

/** What must be true at one moment. Only the fields that are present are compared. */
export interface RunExpectation {
  readonly health?: Health;
  readonly needsYou?: boolean;
  readonly status?: RunStatus;
  /** The status that `sweepRun` infers. */
  readonly sweep?: "cancelled" | "interrupted" | null;
}

/** An incident as it is written: `at`, `until` and `from` are minutes, and an event repeats `every` so often up `to`. */
export interface Script {
  readonly name: string;
  readonly events: ReadonlyArray<RunEvent & { readonly every?: number; readonly to?: number }>;
  readonly expect: ReadonlyArray<RunExpectation & { readonly at: number }>;
}

export const epoch = 1_800_000_000_000;
export const minute = 60_000;

export const timeAt = (minutes: number): number => epoch + Math.round(minutes * minute);

const stamped = (event: RunEvent, minutes: number): RunEvent => {
  const at = timeAt(minutes);
  if (event.type === "observer_gap") return { ...event, at, from: timeAt(event.from) };
  if (event.type === "parked" && event.until !== undefined) return { ...event, at, until: timeAt(event.until) };
  return { ...event, at };
};

/** The real events of a script, in time order. */
export const eventsOf = (script: Script): ReadonlyArray<RunEvent> =>
  script.events
    .flatMap(({ every = 1, to, ...event }) =>
      Array.from({ length: Math.floor(((to ?? event.at) - event.at) / every) + 1 }, (_, index) =>
        stamped(event, event.at + index * every),
      ),
    )
    .sort((a, b) => a.at - b.at);
