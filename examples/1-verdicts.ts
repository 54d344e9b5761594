// Verdicts for the rows of a table that you already have. No hub, no database of ours, no Effect.
import { resilientDeliveryMethod } from "runwarden/delivery-resilience/plain";
import { runHealth, sweepRun } from "runwarden/run-health/plain";
import { connectivity } from "runwarden/subordinate-connectivity/plain";
import { describeRun } from "runwarden/work-report/plain";

const now = Date.now();
const minutesAgo = (minutes: number) => now - minutes * 60_000;

const rows = [
  { id: "slow", status: "running", startedAt: minutesAgo(90), lastAliveAt: minutesAgo(1) },
  { id: "silent", status: "running", startedAt: minutesAgo(90), lastAliveAt: minutesAgo(40) },
  { id: "abandoned", status: "running", startedAt: minutesAgo(600), lastAliveAt: minutesAgo(500) },
];

for (const row of rows) {
  console.log(`${row.id} is ${runHealth(row, now).health}. ${describeRun(row, now)}`);
  const ending = sweepRun(row, now);
  if (ending) console.log(`Close ${row.id} as ${ending.status}.`);
}

// An idle agent has no session, and can still take work.
const coder = connectivity({ requiresRunner: true, registered: true, relayConnected: true, node: "laptop" }, now);
console.log(`coder can work: ${coder.canWork}. ${coder.message}`);

console.log(`A stored hint of "supervisor" is sent as "${resilientDeliveryMethod("supervisor")}".`);
