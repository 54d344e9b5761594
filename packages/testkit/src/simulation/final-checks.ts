/** What must hold once the faults have stopped and everything has had time to settle. */
import { isOpen } from "@runwarden/run-health/plain";
import { usageTotals } from "@runwarden/supervisor/internal";
import { roles } from "./cast.ts";
import { outagesDuring, outagesOf } from "./ledger.ts";
import type { Stage } from "./stage.ts";
import { everAwaited } from "./stored-run.ts";

/** What has yet to drain, in words. */
export const unfinished = ({ ledger }: Stage): ReadonlyArray<string> => [
  ...(ledger.busy > 0 ? [`${ledger.busy} clients are unanswered`] : []),
  ...[...ledger.stored("runs").values()].flatMap(({ id, facts }) =>
    isOpen(facts.status) ? [`run ${id} is ${facts.status}`] : [],
  ),
  ...[...ledger.stored("outbox").values()].map(({ id, why }) => `outbox row ${id} waits: ${why}`),
  ...[...ledger.stored("claims").values()].flatMap(({ queue }) => queue.map((id) => `run ${id} is in a queue`)),
];

/** Messages that are neither consumed nor brought to a person. */
export const unaccounted = ({ ledger }: Stage): ReadonlyArray<string> => {
  const marked = new Set([...ledger.stored("marks").values()].map(({ subject }) => subject.id));
  return [...ledger.stored("messages").values()].flatMap(({ id, state, dropped }) =>
    state === "consumed" || dropped || marked.has(id) ? [] : [`${id} is ${state}`],
  );
};

/** Those that are logged, and those that are only counted. */
const heartbeatsStored = (ledger: Stage["ledger"], run: string): number => {
  const log = [...ledger.stored("events").values()].filter((logged) => logged.run === run);
  const counted = [...log.flatMap(({ after = [] }) => after), ...(ledger.stored("runs").get(run)?.unlogged ?? [])];
  const logged = log.filter(({ event }) => event.type === "heartbeat").length;
  return counted.reduce((sum, { type, count }) => sum + (type === "heartbeat" ? count : 0), logged);
};

export const checkEnd = ({ world, ledger }: Stage): void => {
  const lost = (detail: string): void => world.violate("nothing acknowledged is lost", detail);
  for (const [collection, key] of ledger.promised) {
    if (!ledger.stored(collection).has(key)) lost(`${key} was acknowledged, and is not among the ${collection}.`);
  }
  for (const [run, acknowledged] of ledger.heartbeats) {
    const stored = heartbeatsStored(ledger, run);
    if (stored !== acknowledged) lost(`${acknowledged} heartbeats of ${run} were acknowledged, and ${stored} stored.`);
  }
  const told = new Set([...ledger.stored("messages").values()].map(({ outcomeOf }) => outcomeOf));
  for (const run of ledger.stored("runs").values()) {
    const { id, agent, facts } = run;
    const ending = ledger.endings.get(id);
    if (ending && facts.status !== ending) lost(`${id} reported that it ${ending}, and is ${facts.status}.`);
    const hasLead = agent !== undefined && !ledger.removed.has(agent) && ledger.stored("agents").get(agent)?.lead;
    if (hasLead && !told.has(id)) lost(`No lead was told that ${id} ended.`);
    const lostItsSpool = outagesDuring(ledger, run).some(({ takeover }) => takeover);
    if (
      facts.inferred &&
      !lostItsSpool &&
      ledger.consumed.has(id) &&
      !everAwaited(run, ledger.stored("runs").values())
    ) {
      world.violate("endings and receipts are true", `The true ending of ${id} never replaced the inferred one.`);
    }
  }
  for (const { id, state, issue } of ledger.stored("filings").values()) {
    const made = ledger.issues.find(({ marker }) => marker === id)?.written.number;
    if (made === undefined || issue?.number !== made) {
      world.violate("one issue per filing", `${id} is ${state} as issue ${issue?.number}; the tracker has ${made}.`);
    }
  }
  for (const [question, { acknowledged, unreplied, taken }] of ledger.answers) {
    if (taken === undefined || taken === acknowledged || unreplied.has(taken)) continue;
    lost(`The last answer to ${question} that was acknowledged is ${acknowledged}, and its engine got ${taken}.`);
  }
  for (const { agent, runner } of roles) {
    const used = ledger.tokens.get(agent) ?? 0;
    const { tokens } = usageTotals(ledger.stored("usage").get(agent)?.window, world.now());
    if (tokens > used) world.violate("nothing is consumed twice", `${agent} used ${used} tokens, not ${tokens}.`);
    const allCounted = outagesOf(ledger, runner).length === 0 && !ledger.removed.has(agent);
    if (tokens < used && allCounted) lost(`${agent} used ${used} tokens, not ${tokens}.`);
  }
};
