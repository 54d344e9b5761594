/** Who may touch what. A refusal does not reveal whether something outside the caller's reach exists. */

import { reaches } from "@runwarden/subordinate-connectivity/plain";
import * as Effect from "effect/Effect";
import { resolveName } from "./agents/names.ts";
import { type Failure, fail } from "./failures.ts";
import type { StoreError } from "./ports/store.ts";
import type { Principal } from "./principal.ts";
import type { Agent, Run } from "./store/documents.ts";
import { type Reader, type Step, scanDocuments } from "./store/transaction.ts";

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

export const canSeeAgentNamed = (read: Reader, principal: Principal, name: string | undefined): Step<boolean> => {
  if (principal.kind === "owner") return Effect.succeed(true);
  if (name === undefined) return Effect.succeed(false);
  return Effect.map(read.get("agents", name), (agent) => agent !== undefined && canSee(principal, agent));
};

/** An agent speaks for itself alone, and a runner for its own agents. */
export const requireVoice = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  agent: string | undefined,
): Effect.fn.Return<void, Failure | StoreError> {
  if (principal.kind === "owner") return;
  const allowed =
    principal.kind === "agent" ? agent === principal.name : yield* canSeeAgentNamed(read, principal, agent);
  if (!allowed) {
    return yield* fail(
      "forbidden",
      `The token of ${principal.kind} ${principal.name} may report only on its own work.`,
    );
  }
});

export const visibleAgents = (read: Reader, principal: Principal): Step<Array<Agent>> =>
  Effect.map(scanDocuments(read.hub, "agents", "all"), (agents) => agents.filter((agent) => canSee(principal, agent)));

/** By id, exact name, then unique prefix, among the agents that the principal can see. */
export const findAgent = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  query: string,
): Effect.fn.Return<Agent, Failure | StoreError> {
  const exact = yield* read.get("agents", query);
  if (exact && canSee(principal, exact)) return exact;
  const resolved = resolveName(query, yield* visibleAgents(read, principal));
  if (!resolved.found) return yield* fail("not-found", resolved.message);
  return (yield* read.get("agents", resolved.agent.name)) ?? resolved.agent;
});

export const findRun = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  id: string,
): Effect.fn.Return<Run, Failure | StoreError> {
  const run = yield* read.get("runs", id);
  if (run && (yield* canSeeAgentNamed(read, principal, run.agent))) return run;
  return yield* fail("not-found", `There is no run ${id}${principal.kind === "owner" ? "" : " within your reach"}.`);
});
