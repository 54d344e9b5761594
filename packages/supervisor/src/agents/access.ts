/** Who may touch what. A refusal does not reveal whether something outside the caller's reach exists. */
import type { Run } from "@runwarden/agent-work";
import { reaches } from "@runwarden/subordinate-connectivity/plain";
import * as Effect from "effect/Effect";
import { type Reader, type Step, type Steps, scanDocuments } from "../kernel/transaction.ts";
import type { Documents, IndexOf } from "../ports/collections.ts";
import type { Agent } from "../ports/documents.ts";
import { type Failure, fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import type { Scan } from "../ports/store.ts";
import { type NameMatch, resolveName } from "./names.ts";

export const requireOwner = (principal: Principal, action: string): Effect.Effect<void, Failure> =>
  principal.kind === "owner" ? Effect.void : Effect.fail(fail("forbidden", `Only the owner may ${action}.`));

/** The owner directs every agent, an agent itself and its subordinates, a runner none. */
export const refuseRunner = (principal: Principal, action: string): Effect.Effect<void, Failure> =>
  principal.kind === "runner" ? Effect.fail(fail("forbidden", `A runner's token may not ${action}.`)) : Effect.void;

export const canSee = (principal: Principal, agent: Agent): boolean => {
  if (principal.kind === "owner") return true;
  if (principal.kind === "runner") return agent.runners.includes(principal.name);
  return reaches(principal.name, { id: agent.name, lead: agent.lead });
};

/** A run, message, filing or feedback. */
export interface AgentRecord {
  readonly agentSerial?: string | null | undefined;
}

/**
 * A name can pass from a removed agent to a new one, and its records do not. What the owner reported under a name that
 * no agent had goes to the agent that the owner, not a runner, gives that name.
 */
export const belongsTo = ({ agentSerial }: AgentRecord, agent: Agent): boolean =>
  agentSerial === null ? agent.addedBy === undefined : agentSerial === agent.serial;

/** The agent whose record this is. Undefined if there never was one, or it has been removed. */
export const agentOf = (read: Reader, name: string | undefined, record: AgentRecord): Step<Agent | undefined> =>
  name === undefined
    ? Effect.undefined
    : Effect.map(read.get("agents", name), (agent) => (agent && belongsTo(record, agent) ? agent : undefined));

export const canSeeRecord = (
  read: Reader,
  principal: Principal,
  name: string | undefined,
  record: AgentRecord,
): Step<boolean> =>
  principal.kind === "owner"
    ? Effect.succeed(true)
    : Effect.map(agentOf(read, name, record), (agent) => agent !== undefined && canSee(principal, agent));

type Spoken = Pick<Run, "agent" | "agentSerial" | "runner">;

const hasVoice = Effect.fnUntraced(function* (read: Reader, principal: Principal, work: Spoken): Steps<boolean> {
  if (principal.kind === "owner") return true;
  if (principal.kind === "runner") {
    return (
      (work.runner ?? principal.name) === principal.name && (yield* canSeeRecord(read, principal, work.agent, work))
    );
  }
  if (work.agent !== principal.name) return false;
  // A host may report under a name that it never registered.
  const agent = yield* read.get("agents", principal.name);
  return !agent || belongsTo(work, agent);
});

/** An agent speaks for itself alone, and a runner for its own agents, but not for a run of another runner's. */
export const requireVoice = (read: Reader, principal: Principal, work: Spoken): Step<void> =>
  Effect.flatMap(hasVoice(read, principal, work), (allowed) =>
    allowed || principal.kind === "owner"
      ? Effect.void
      : Effect.fail(
          fail("forbidden", `The token of ${principal.kind} ${principal.name} may report only on its own work.`),
        ),
  );

/** Everyone that the principal might see, and no more than can be helped. */
const candidatesFor = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  name: string | undefined,
): Steps<Array<Agent | undefined>> {
  if (name !== undefined) return [yield* read.get("agents", name)];
  if (principal.kind !== "agent") return yield* scanDocuments(read, "agents", "all");
  const subordinates = yield* scanDocuments(read, "agents", "byLead", { match: principal.name });
  return [yield* read.get("agents", principal.name), ...subordinates];
});

/** With `name`, only the agent that has exactly that name. */
export const visibleAgents = (read: Reader, principal: Principal, name?: string): Step<Array<Agent>> =>
  Effect.map(candidatesFor(read, principal, name), (agents) =>
    agents.filter((agent) => agent !== undefined).filter((agent) => canSee(principal, agent)),
  );

/**
 * By id or whole name, in any letter case, among the agents that the principal can see. The start of a name is enough
 * only where nothing changes: it could mean another agent tomorrow.
 */
export const findAgent = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  query: string,
  match: NameMatch = "whole",
): Steps<Agent> {
  const exact = yield* read.get("agents", query);
  if (exact && canSee(principal, exact)) return exact;
  const resolved = resolveName(query, yield* visibleAgents(read, principal), match);
  return resolved.found ? resolved.agent : yield* fail("not-found", resolved.message);
});

/** An agent also reaches the runs that it asked a peer for, and none of that peer's others. */
export const canSeeRun = Effect.fnUntraced(function* (read: Reader, principal: Principal, run: Run): Steps<boolean> {
  if (yield* canSeeRecord(read, principal, run.agent, run)) return true;
  return principal.kind === "agent" && (yield* askerOf(read, run))?.name === principal.name;
});

export const askerOf = (read: Reader, { askedBy }: Run): Step<Agent | undefined> =>
  agentOf(read, askedBy?.name, { agentSerial: askedBy?.serial });

export const findRun = Effect.fnUntraced(function* (read: Reader, principal: Principal, id: string): Steps<Run> {
  const run = yield* read.get("runs", id);
  if (run && (yield* canSeeRun(read, principal, run))) return run;
  return yield* fail("not-found", `There is no run ${id}${principal.kind === "owner" ? "" : " within your reach"}.`);
});

/** Records that bear the agent's name, and are not its own, do not count toward the limit. */
const scanOwn = Effect.fnUntraced(function* <C extends "runs" | "messages" | "filings">(
  read: Reader,
  agent: Agent,
  collection: C,
  index: IndexOf<C>,
  scan: Scan = {},
): Steps<Array<Documents[C]>> {
  const wanted = scan.limit ?? Number.POSITIVE_INFINITY;
  for (let { limit } = scan; ; limit *= 2) {
    const named = yield* scanDocuments(read, collection, index, { ...scan, match: agent.name, limit });
    const own = named.filter((record) => belongsTo(record, agent));
    if (limit === undefined || named.length < limit || own.length >= wanted) return own.slice(0, wanted);
  }
});

/**
 * The records that a principal may see, of one agent or of all. Each agent's are scanned apart, so that `scan.limit`
 * holds for each, and no agent's records can crowd out another's.
 */
export const scanWithinReach = Effect.fnUntraced(function* <C extends "runs" | "messages" | "filings">(
  read: Reader,
  principal: Principal,
  name: string | undefined,
  collection: C,
  indexes: { readonly all: IndexOf<C>; readonly byAgent: IndexOf<C> },
  scan?: Scan,
): Steps<Array<Documents[C]>> {
  if (principal.kind === "owner") {
    return yield* scanDocuments(read, collection, name === undefined ? indexes.all : indexes.byAgent, {
      ...scan,
      match: name,
    });
  }
  const records: Array<Documents[C]> = [];
  for (const agent of yield* visibleAgents(read, principal, name)) {
    records.push(...(yield* scanOwn(read, agent, collection, indexes.byAgent, scan)));
  }
  return records;
});
