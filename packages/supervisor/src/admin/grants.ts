/** The owner's changes to what an agent may do. Each changes one thing, so that two at once both hold. */
import type { Input, Output } from "@runwarden/protocol";
import { type Catalogue, toolVerdict } from "@runwarden/tool-policy/plain";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { findAgent, requireOwner } from "../agents/access.ts";
import { catalogueOf, policyOptions } from "../agents/permissions.ts";
import { releaseFilings } from "../filings/queue.ts";
import { type Step, type Tx, transact } from "../kernel/transaction.ts";
import type { Agent, Filing } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { type ToolChange, withConsent, withoutConsent, withoutTool, withTool } from "./tool-changes.ts";

export const pendingView = ({ id, repository, draft }: Filing): Output<"setConsent">["released"][number] => ({
  id,
  repository,
  title: quote(draft.title, 200),
});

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

export const grantTool = Effect.fn("grantTool")(function* (
  principal: Principal,
  { agent: name, tool }: Input<"grantTool">,
) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      const agent = yield* change(tx, principal, name, (facts, catalogue) => withTool(facts, tool, catalogue));
      yield* releaseFilings(tx, agent);
      const writes = toolVerdict(agent, tool, policyOptions(tx.hub, agent.name)).writeConsent !== "n/a";
      const more = writes
        ? ` It writes only where you consent. See: ${tx.hub.settings.command} tools ${agent.name}`
        : "";
      return { message: `${agent.name} now has ${tool}.${more}` };
    }),
  );
});

export const revokeTool = Effect.fn("revokeTool")(function* (
  principal: Principal,
  { agent: name, tool }: Input<"revokeTool">,
) {
  return yield* transact((tx) =>
    Effect.map(
      change(tx, principal, name, (facts, catalogue) => withoutTool(facts, tool, catalogue)),
      (agent) => ({ message: `${agent.name} no longer has ${tool}.` }),
    ),
  );
});

export const setConsent = Effect.fn("setConsent")(function* (principal: Principal, input: Input<"setConsent">) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      const decide = input.withdraw ? withoutConsent : withConsent;
      const agent = yield* change(tx, principal, input.agent, (facts, catalogue) => decide(facts, input, catalogue));
      const where = `write to ${input.repository.trim()} through ${input.connector}`;
      if (input.withdraw) return { message: `${agent.name} may not ${where}.`, released: [] };
      const released = (yield* releaseFilings(tx, agent)).map(pendingView);
      return { message: `${agent.name} may now ${where}.`, released };
    }),
  );
});
