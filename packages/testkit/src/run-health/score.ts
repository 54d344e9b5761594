import type { RunEvent, RunFacts } from "@runwarden/run-health/plain";
import { factsOf, runIncidents } from "./incidents.ts";

export interface StallScore {
  /** How many moments were judged. */
  readonly total: number;
  readonly misses: ReadonlyArray<{ readonly incident: string; readonly minute: number; readonly problem: string }>;
  /** The score and one line for each miss, ready to print. */
  readonly report: string;
}

const problemWith = async (ask: () => unknown, health: string): Promise<string | null> => {
  try {
    const answer = await ask();
    if (typeof answer !== "boolean") return `gave ${answer === null ? "null" : typeof answer}, not a boolean`;
    if (answer === (health === "stalled")) return null;
    return answer ? `false alarm (the run is ${health})` : "missed stall";
  } catch (error) {
    return `threw ${error}`;
  }
};

/** Runs a host's own stall test against the incidents. It can read the folded facts, or build its row from the events. */
export const scoreIsStalled = async (
  isStalled: (run: RunFacts, now: number, events: ReadonlyArray<RunEvent>) => boolean | Promise<boolean>,
): Promise<StallScore> => {
  const misses = [];
  let total = 0;
  for (const { name, moments } of runIncidents()) {
    for (const { minute, now, events, expected } of moments) {
      if (!expected.health) continue;
      total++;
      const problem = await problemWith(() => isStalled(factsOf(events), now, events), expected.health);
      if (problem) misses.push({ incident: name, minute, problem });
    }
  }
  const lines = misses.map(({ incident, minute, problem }) => `- ${problem} at minute ${minute} of "${incident}"`);
  return { total, misses, report: [`${total - misses.length} of ${total} verdicts are right.`, ...lines].join("\n") };
};
