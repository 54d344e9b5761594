/** The owner's changes to what an agent may do. Each changes one thing, so that two at once both hold. */
import type { Input, Output } from "@runwarden/protocol";
import { type Catalogue, toolVerdict } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { findAgent, requireOwner } from "../access.ts";
import { fail } from "../failures.ts";
import { releaseFilings } from "../filings/queue.ts";
import type { Principal } from "../principal.ts";
import type { Agent } from "../store/documents.ts";
import { type Step, type Tx, transact, type UseCase } from "../store/transaction.ts";
import { type ToolChange, withConsent, withoutConsent, withoutTool, withTool } from "./changes.ts";
import { catalogueOf, policyOptions } from "./policy.ts";
import { pendingView } from "./verdicts.ts";

const change = (
  tx: Tx,
  principal: Principal,
  name: string,
  decide: (agent: Agent, catalogue: Catalogue) => ToolChange,
): Step<Agent> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "change what an agent may do");
    const agent = yield* findAgent(tx, principal, name);
    const changed = decide(agent, catalogueOf(tx.hub));
    if ("refusal" in changed) return yield* fail("invalid", changed.refusal);
    const next = { ...agent, ...changed };
    tx.put("agents", agent.name, next);
    return next;
  });

export const grantTool = (
  principal: Principal,
  { agent: name, tool }: Input<"grantTool">,
): UseCase<Output<"grantTool">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const agent = yield* change(tx, principal, name, (facts, catalogue) => withTool(facts, tool, catalogue));
      yield* releaseFilings(tx, agent.name);
      const writes = toolVerdict(agent, tool, policyOptions(tx.hub, agent.name)).writeConsent !== "n/a";
      const more = writes
        ? ` It writes only where you consent. See: ${tx.hub.settings.command} tools ${agent.name}`
        : "";
      return { message: `${agent.name} now has ${tool}.${more}` };
    }),
  );

export const revokeTool = (
  principal: Principal,
  { agent: name, tool }: Input<"revokeTool">,
): UseCase<Output<"revokeTool">> =>
  transact((tx) =>
    Effect.map(
      change(tx, principal, name, (facts, catalogue) => withoutTool(facts, tool, catalogue)),
      (agent) => ({ message: `${agent.name} no longer has ${tool}.` }),
    ),
  );

export const setConsent = (principal: Principal, input: Input<"setConsent">): UseCase<Output<"setConsent">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const decide = input.withdraw ? withoutConsent : withConsent;
      const agent = yield* change(tx, principal, input.agent, (facts, catalogue) => decide(facts, input, catalogue));
      const where = `write to ${input.repository.trim()} through ${input.connector}`;
      if (input.withdraw) return { message: `${agent.name} may not ${where}.`, released: [] };
      const released = (yield* releaseFilings(tx, agent.name)).map(pendingView);
      return { message: `${agent.name} may now ${where}.`, released };
    }),
  );
