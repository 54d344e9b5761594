/** The owner's changes to what an agent may do. Each changes one thing, so that two at once both hold. */
import type { Input, Output } from "@runwarden/protocol";
import { type Catalogue, toolVerdict } from "@runwarden/tool-policy/plain";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { findAgent, requireOwner } from "../agents/access.ts";
import { catalogueOf, policyOptions } from "../agents/permissions.ts";
import { releasable, releaseFilings } from "../filings/queue.ts";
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

type Decide = (agent: Agent, catalogue: Catalogue) => ToolChange;

/** The agent as it would be. */
const ifChanged = (tx: Tx, principal: Principal, name: string, decide: Decide): Step<Agent> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "change what an agent may do");
    const agent = yield* findAgent(tx, principal, name);
    const changed = decide(agent, catalogueOf(tx.hub));
    if ("refusal" in changed) return yield* fail("invalid", changed.refusal);
    return { ...agent, ...changed };
  });

const change = (tx: Tx, principal: Principal, name: string, decide: Decide): Step<Agent> =>
  Effect.tap(ifChanged(tx, principal, name, decide), (next) => Effect.sync(() => tx.put("agents", next.name, next)));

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
      const agent = yield* ifChanged(tx, principal, input.agent, (facts, catalogue) => decide(facts, input, catalogue));
      const where = `write to ${input.repository.trim()} through ${input.connector}`;
      if (input.preview) {
        const waiting = input.withdraw ? [] : yield* releasable(tx, agent);
        return { message: "Nothing was changed.", released: waiting.map(pendingView) };
      }
      tx.put("agents", agent.name, agent);
      if (input.withdraw) return { message: `${agent.name} may not ${where}.`, released: [] };
      const released = (yield* releaseFilings(tx, agent)).map(pendingView);
      const unread = released.find(({ id }) => input.only && !input.only.includes(id));
      if (unread) {
        return yield* fail(
          "refused",
          `No consent was given: it would also publish ${unread.title}, filing ${unread.id}.`,
        );
      }
      return { message: `${agent.name} may now ${where}.`, released };
    }),
  );
});
