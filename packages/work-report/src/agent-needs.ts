/** What needs a person although no single run shows it: an agent across its runs, and runs that wait for each other. */
import { isOpen } from "@runwarden/run-health/plain";
import { named } from "./agent-text.ts";
import { because, type Need, sentence } from "./marks.ts";
import { type MarkedRun, needOf } from "./run-needs.ts";

export interface AgentFacts {
  readonly name: string;
  /** Its vendor refused for want of credit, at the time `at`. */
  readonly cannotPay?: { readonly why: string; readonly at: number } | undefined;
  /** Its newest runs, all of which failed. */
  readonly failures?: { readonly count: number; readonly firstRun: string } | undefined;
  /** The ceiling that it has passed. */
  readonly overBudget?: "spend" | "token" | undefined;
  /** Messages to and from one other agent, with no person involved since the time `since`. */
  readonly exchange?: { readonly with: string; readonly rounds: number; readonly since: number } | undefined;
}

const MAX_FAILURES = 3;
const MAX_ROUNDS = 20;

/** The words hold no count that grows, so that a mark's message stays the same through its episode. */
export const agentNeeds = ({ name, cannotPay, failures, overBudget, exchange }: AgentFacts): Array<Need> => {
  const needs: Array<Need> = [];
  const add = (cause: string, episode: unknown, words: string, action: Need["action"] = "dismiss"): void => {
    const message = sentence(`Agent ${named(name)} ${words}`);
    needs.push({ subject: { kind: "agent", id: name }, agent: name, cause, episode: [episode], message, action });
  };
  if (cannotPay) {
    const words = `takes no work until it is unstuck, as its account cannot pay${because(cannotPay.why)}`;
    add("cannot_pay", cannotPay.at, words, "unstick");
  }
  if (failures && failures.count >= MAX_FAILURES) {
    add("failing", failures.firstRun, `has failed every run since run ${named(failures.firstRun)}`);
  }
  if (overBudget) add("over_budget", overBudget, `has passed its ${overBudget} budget`);
  if (exchange && exchange.rounds >= MAX_ROUNDS) {
    const rounds = `${MAX_ROUNDS} or more rounds of messages`;
    add("ping_pong", exchange.since, `has traded ${rounds} with ${named(exchange.with)}, with no person involved`);
  }
  return needs;
};

/** The runs that are reached again by following each one's wait. Each run is visited once. */
const waitCycles = (runs: ReadonlyArray<MarkedRun>): Array<Array<MarkedRun>> => {
  const waiting = runs.filter((run) => isOpen(run.status) && run.waitingReason === "peer");
  const unvisited = new Map(waiting.map((run) => [run.id, run]));
  return waiting.flatMap((first) => {
    const path: Array<MarkedRun> = [];
    for (let run = unvisited.get(first.id); run; run = unvisited.get(run.waitingPeer ?? "")) {
      unvisited.delete(run.id);
      path.push(run);
    }
    const start = path.findIndex((run) => run.id === path.at(-1)?.waitingPeer);
    return start < 0 ? [] : [path.slice(start)];
  });
};

/** One need for each cycle, on its run with the smallest id. To cancel any of them ends the cycle. */
export const waitCycleNeeds = (runs: ReadonlyArray<MarkedRun>): Array<Need> =>
  waitCycles(runs).map((cycle) => {
    const first = cycle.reduce((smallest, run) => (run.id < smallest.id ? run : smallest));
    const index = cycle.indexOf(first);
    const others = [...cycle.slice(index + 1), ...cycle.slice(0, index)].map((run) => run.id);
    const chain = others.map((id) => `waits for run ${named(id)}, which `).join("");
    const words = `${chain}waits for ${chain ? "it" : "itself"}: the wait can never end`;
    return needOf(first, { cause: "wait_cycle", episode: others, words, action: "cancel" });
  });
