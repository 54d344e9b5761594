import type { RunEvent, RunFacts } from "@runwarden/run-health/plain";
import { factsOf, runIncidents } from "./incidents.ts";

export interface StallScore {
  /** How many moments were judged. */
  readonly total: number;
  /** Of the moments at which the run was stalled, those at which the function said so. */
  readonly stalls: { readonly caught: number; readonly total: number };
  /** Of the other moments, those at which it said so too. */
  readonly falseAlarms: { readonly raised: number; readonly total: number };
  readonly misses: ReadonlyArray<{ readonly incident: string; readonly minute: number; readonly problem: string }>;
  /** Both counts and one line for each miss, ready to print. */
  readonly report: string;
}

const falseAlarm = "false alarm";

const problemWith = async (ask: () => unknown, health: string): Promise<string | null> => {
  try {
    const answer = await ask();
    if (typeof answer !== "boolean") return `gave ${answer === null ? "null" : typeof answer}, not a boolean`;
    if (answer === (health === "stalled")) return null;
    return answer ? `${falseAlarm} (the run is ${health})` : "missed stall";
  } catch (error) {
    return `threw ${error}`;
  }
};

/** Runs a host's own stall test against the incidents. It can read the folded facts, or build its row from the events. */
export const scoreIsStalled = async (
  isStalled: (run: RunFacts, now: number, events: ReadonlyArray<RunEvent>) => boolean | Promise<boolean>,
): Promise<StallScore> => {
  const misses = [];
  const stalls = { caught: 0, total: 0 };
  const falseAlarms = { raised: 0, total: 0 };
  for (const { name, moments } of runIncidents()) {
    for (const { minute, now, events, expected } of moments) {
      if (!expected.health) continue;
      const problem = await problemWith(() => isStalled(factsOf(events), now, events), expected.health);
      if (problem) misses.push({ incident: name, minute, problem });
      if (expected.health === "stalled") {
        stalls.total++;
        if (!problem) stalls.caught++;
      } else {
        falseAlarms.total++;
        if (problem?.startsWith(falseAlarm)) falseAlarms.raised++;
      }
    }
  }
  const lines = misses.map(({ incident, minute, problem }) => `- ${problem} at minute ${minute} of "${incident}"`);
  const counts = `Stalls caught: ${stalls.caught} of ${stalls.total}. False alarms: ${falseAlarms.raised} of ${falseAlarms.total}.`;
  const total = stalls.total + falseAlarms.total;
  return { total, stalls, falseAlarms, misses, report: [counts, ...lines].join("\n") };
};
