import { applyRunEvent, type RunEvent, type RunFacts } from "@runwarden/run-health/plain";
import { endingScripts } from "./ending-scripts.ts";
import { parkScripts } from "./park-scripts.ts";
import { eventsOf, type RunExpectation, timeAt } from "./script.ts";
import { silenceScripts } from "./silence-scripts.ts";

/** What happened to a run up to `now`. Times are epoch milliseconds. */
export interface RunTimeline {
  readonly events: ReadonlyArray<RunEvent>;
  readonly now: number;
}

export interface RunIncident {
  readonly name: string;
  readonly moments: ReadonlyArray<RunTimeline & { readonly minute: number; readonly expected: RunExpectation }>;
}

/** Model-labelled timelines, written from public bug reports about agent hosts. */
export const runIncidents = (): ReadonlyArray<RunIncident> =>
  [...silenceScripts, ...parkScripts, ...endingScripts].map((script) => ({
    name: script.name,
    moments: script.expect.map(({ at, ...expected }) => ({
      minute: at,
      now: timeAt(at),
      events: eventsOf(script).filter((event) => event.at <= timeAt(at)),
      expected,
    })),
  }));

export const foldWith = <Facts>(
  apply: (run: Facts | undefined, event: RunEvent) => Facts,
  [first, ...rest]: ReadonlyArray<RunEvent>,
): Facts => {
  if (!first) throw new Error("A timeline needs at least one event.");
  return rest.reduce((run, event) => apply(run, event), apply(undefined, first));
};

export const factsOf = (events: ReadonlyArray<RunEvent>): RunFacts => foldWith(applyRunEvent, events);
