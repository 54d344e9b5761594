import type { Health, RunEvent } from "@runwarden/run-health/plain";
import * as fc from "fast-check";
import type { Check } from "../check.ts";
import { law } from "../law.ts";
import { foldWith, type RunIncident, type RunTimeline, runIncidents } from "./incidents.ts";
import { runTimelines, span } from "./run-arbitraries.ts";
import { epoch } from "./script.ts";

/** A host's own fold and verdicts, with the default thresholds. Its facts can have any shape that has a `status`. */
export interface RunHealthHost<Facts extends { readonly status: string }> {
  applyRunEvent(run: Facts | undefined, event: RunEvent): Facts;
  runHealth(run: Facts, now: number): { readonly health: Health; readonly needsYou: boolean };
  isStalled(run: Facts, now: number): boolean;
  sweepRun(run: Facts, now: number): { readonly status: string } | null;
}

const has = (events: ReadonlyArray<RunEvent>, type: RunEvent["type"]): boolean =>
  events.some((event) => event.type === type);

const unended = runTimelines.map(({ events, now }) => ({ events: events.filter(({ type }) => type !== "ended"), now }));

/** Events that each add something to remember, with ids that never repeat and text that grows with `rounds`. */
const flood = (rounds: number): ReadonlyArray<RunEvent> =>
  Array.from({ length: rounds }, (_, n): ReadonlyArray<RunEvent> => {
    const at = epoch + n * 10;
    const id = String(n).padEnd(rounds * 30, "x");
    return [
      { type: "operation_started", at, id, name: id },
      { type: "activity", at, fingerprint: id },
      { type: "parked", at, reason: "human", id, detail: id, peer: id },
      { type: "probe", at, result: "absent" },
      { type: "observer_gap", at: at + 5, from: at },
    ];
  }).flat();

/** The incidents, and the laws that hold on any timeline. */
export const runHealthLaws = <Facts extends { readonly status: string }>(
  host: RunHealthHost<Facts>,
): ReadonlyArray<Check> => {
  const fold = (events: ReadonlyArray<RunEvent>): Facts =>
    foldWith<Facts>((run, event) => host.applyRunEvent(run, event), events);
  const judge = ({ events, now }: RunTimeline, ...more: ReadonlyArray<RunEvent>) => {
    const run = fold([...events, ...more]);
    const { health, needsYou } = host.runHealth(run, now);
    return { health, needsYou, status: run.status, sweep: host.sweepRun(run, now)?.status ?? null };
  };
  const incident = ({ name, moments }: RunIncident): Check => ({
    name,
    run() {
      for (const moment of moments) {
        const actual = JSON.stringify(judge(moment));
        if (actual === JSON.stringify({ ...judge(moment), ...moment.expected })) continue;
        throw new Error(`At minute ${moment.minute}: expected ${JSON.stringify(moment.expected)}, got ${actual}`);
      }
    },
  });

  return [
    ...runIncidents().map(incident),
    law("isStalled agrees with runHealth", runTimelines, (timeline) => {
      return host.isStalled(fold(timeline.events), timeline.now) === (judge(timeline).health === "stalled");
    }),
    law("a stalled run needs a person, and an ended one does not", runTimelines, (timeline) => {
      const { health, needsYou } = judge(timeline);
      return health === "stalled" ? needsYou : !(health === "ended" && needsYou);
    }),
    law("the sweeper never closes a working or waiting run unless it was cancelled", runTimelines, (timeline) => {
      const { health, sweep } = judge(timeline);
      if (sweep === "cancelled") return has(timeline.events, "cancel_requested");
      return sweep === null || health === "stalled" || health === "unknown";
    }),
    law("the sweeper leaves alone a run that has just shown life", runTimelines, (timeline) => {
      return judge(timeline, { type: "heartbeat", at: timeline.now }).sweep === null;
    }),
    law("time alone never cures a stall", fc.tuple(runTimelines, span), ([timeline, wait]) => {
      const later = { ...timeline, now: timeline.now + wait };
      return judge(timeline).health !== "stalled" || judge(later).health === "stalled";
    }),
    law("a failed look never causes a stall", runTimelines, (timeline) => {
      const looked = judge(timeline, { type: "probe", at: timeline.now, result: "error" });
      return looked.health !== "stalled" || judge(timeline).health === "stalled";
    }),
    law("an observer gap neither causes nor cures a stall", fc.tuple(unended, span), ([{ events, now }, gap]) => {
      const after = judge({ events, now: now + gap }, { type: "observer_gap", from: now, at: now + gap });
      return (after.health === "stalled") === (judge({ events, now }).health === "stalled");
    }),
    law("activity never ends a wait for a person", unended, (timeline) => {
      const at = timeline.now;
      const { health, needsYou } = judge(timeline, { type: "parked", at, reason: "human" }, { type: "activity", at });
      return needsYou && health !== "working";
    }),
    law("a reported ending is final", runTimelines, ({ events, now }) => {
      const { health, status } = judge({ events: [{ type: "ended", at: epoch, status: "failed" }, ...events], now });
      return health === "ended" && status === "failed";
    }),
    law("a sign of life undoes an inferred ending", unended, (timeline) => {
      const at = timeline.now;
      const swept: RunEvent = { type: "ended", at, status: "interrupted", inferred: true };
      return judge(timeline, swept, { type: "heartbeat", at }).status === "running";
    }),
    {
      name: "facts stay bounded however many events arrive",
      run() {
        const [some, more] = [150, 300].map((rounds) => JSON.stringify(fold(flood(rounds))).length);
        if ((more ?? 0) > (some ?? 0) * 1.1)
          throw new Error(`Twice the events took facts from ${some} to ${more} bytes`);
      },
    },
  ];
};
