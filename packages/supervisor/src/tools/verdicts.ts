/** What an agent may do, for its owner: each verdict with the command that would change it. */

import type { Input, Output } from "@runwarden/protocol";
import { lintTools, toolVerdict } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { pendingView } from "../admin/grants.ts";
import { findAgent, refuseRunner } from "../agents/access.ts";
import { roleTools } from "../agents/catalogue.ts";
import { commandLine } from "../agents/command-line.ts";
import { catalogueOf, leadWithoutTools, policyOptions, toolCommand } from "../agents/permissions.ts";
import { standingOf } from "../agents/standing.ts";
import { awaitingConsent } from "../filings/queue.ts";
import type { Hub } from "../kernel/hub.ts";
import { reader } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";
import { toolsOf } from "./gate.ts";

type Verdicts = Output<"toolVerdicts">;

const findingsFor = (hub: Hub, agent: Agent): Verdicts["findings"] =>
  lintTools(agent, catalogueOf(hub), Object.entries(roleTools).find(([role]) => role === agent.role)?.[1]).map(
    ({ kind, tool, message }) => ({
      message,
      command: commandLine(`${hub.settings.command} ${kind === "unknown_tool" ? "revoke" : "grant"}`, [
        agent.name,
        tool,
      ]),
    }),
  );

export const toolVerdicts = Effect.fn("toolVerdicts")(function* (principal: Principal, input: Input<"toolVerdicts">) {
  yield* refuseRunner(principal, "read tool verdicts");
  const read = yield* reader;
  const { hub } = read;
  const agent = yield* findAgent(read, principal, input.agent, "prefix");
  const repository = input.repository ?? agent.repository ?? (yield* standingOf(read, agent)).offer?.repository;
  const subordinates = yield* read.scan("agents", "byLead", { match: agent.name, limit: 1 });
  const gap = subordinates.length > 0 ? leadWithoutTools(hub, agent) : undefined;
  return {
    agent: agent.name,
    role: agent.role ?? null,
    repository: repository ?? null,
    tools: toolsOf(hub).map(({ name, entry }) => {
      // The agent's repository means nothing to a host's own connector.
      const connector = entry?.writes?.connector ?? "github";
      const given = agent.consents.find((consent) => consent.connector === connector)?.repository;
      const target = (connector === "github" ? repository : input.repository) ?? given;
      const options = policyOptions(hub, agent.name, target);
      return { name, ...toolVerdict(agent, name, options), command: toolCommand(agent, name, options) };
    }),
    findings: [...(gap ? [gap] : []), ...findingsFor(hub, agent)],
    consents: agent.consents,
    pending: (yield* awaitingConsent(read, agent)).map(pendingView),
  };
});
