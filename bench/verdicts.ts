import { applyRunEvent, isStalled, type RunEvent, type RunFacts } from "runwarden/run-health/plain";
import { describeRun } from "runwarden/work-report/plain";
import type { Row, Side } from "./row.ts";

const now = Date.UTC(2026, 0, 1);
const minute = 60_000;

/** As a host's own table gives them: working, silent, parked, queued and ended. */
const tableRows: ReadonlyArray<RunFacts> = Array.from({ length: 1_000 }, (_, n) => ({
  status: ["running", "running", "running", "running", "queued", "completed"][n % 6] ?? "running",
  startedAt: now - 90 * minute,
  lastAliveAt: now - (n % 29) * minute,
  lastProgressAt: n % 3 ? now - (n % 47) * minute : null,
  waitingReason: n % 5 ? null : (["human", "engine_limit", "peer"][n % 3] ?? null),
  waitingUntil: n % 10 ? null : now + ((n % 40) - 20) * minute,
}));

const foldedRuns: ReadonlyArray<RunFacts> = tableRows.map((row, n) => {
  const at = row.lastAliveAt ?? now;
  const events: ReadonlyArray<RunEvent | false> = [
    { type: "instruction", at: at - 9 * minute, n: 1 },
    n % 2 === 0 && { type: "activity", at: at - 5 * minute, fingerprint: "edit" },
    n % 3 === 0 && { type: "operation_started", at: at - 4 * minute, id: "a", name: "Bash" },
    n % 7 === 0 && { type: "observer_gap", at: at - 2 * minute, from: at - 3 * minute },
    !!row.waitingReason && { type: "parked", at: at - minute, reason: row.waitingReason },
    { type: "heartbeat", at },
    row.status === "completed" && { type: "ended", at, status: "completed" },
  ];
  const started = applyRunEvent(undefined, { type: "started", at: now - 90 * minute, streams: true });
  return events.filter((event) => event !== false).reduce(applyRunEvent, started);
});

const bare = (run: RunFacts, at: number): boolean => at - (run.lastAliveAt ?? run.startedAt ?? 0) > 15 * minute;

/** Each side has a loop of its own, as a host would, and its results are used, so that it cannot be optimised away. */
const nanosPerRun =
  (runs: ReadonlyArray<RunFacts>, passes: number, pass: () => number): Side =>
  () => {
    let sum = 0;
    const began = performance.now();
    for (let done = 0; done < passes; done++) sum += pass();
    if (sum === 0) throw new Error("The sample judged nothing.");
    return ((performance.now() - began) * 1e6) / (passes * runs.length);
  };

const stallRow = (work: string, runs: ReadonlyArray<RunFacts>): Row => ({
  work,
  against: "a bare last-seen threshold",
  measures: "cost",
  unit: "ns",
  setUp: async () => [
    nanosPerRun(runs, 500, () => {
      let stalled = 0;
      for (const run of runs) if (isStalled(run, now)) stalled++;
      return stalled;
    }),
    nanosPerRun(runs, 500, () => {
      let stalled = 0;
      for (const run of runs) if (bare(run, now)) stalled++;
      return stalled;
    }),
  ],
});

const describing = (timeZone?: string): Side =>
  nanosPerRun(foldedRuns, 30, () =>
    foldedRuns.reduce((sum, run) => sum + describeRun(run, now, { timeZone }).length, 0),
  );

export const verdictRows: ReadonlyArray<Row> = [
  stallRow("Plain isStalled, mixed table rows", tableRows),
  stallRow("Plain isStalled, mixed folded facts", foldedRuns),
  {
    work: "describeRun with a time zone",
    against: "without one",
    measures: "cost",
    unit: "ns",
    target: 3,
    setUp: async () => [describing("Europe/Berlin"), describing()],
  },
];
