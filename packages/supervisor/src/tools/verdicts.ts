/** What an agent may do, for its owner: each verdict with the command that would change it. */

import type { Input, Output } from "@runwarden/protocol";
import { lintTools, toolVerdict } from "@runwarden/tool-policy/plain";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { findAgent, refuseRunner } from "../access.ts";
import { standingOf } from "../agents/standing.ts";
import { commandLine } from "../command-line.ts";
import type { Hub } from "../instance.ts";
import type { Principal } from "../principal.ts";
import type { Agent, Filing } from "../store/documents.ts";
import { reader, type Step, scanDocuments, type UseCase } from "../store/transaction.ts";
import { roleTools } from "./catalogue.ts";
import { catalogueOf, leadWithoutTools, policyOptions } from "./policy.ts";
import { toolCommand } from "./remedy.ts";
import { toolsOf } from "./toolbox.ts";

type Verdicts = Output<"toolVerdicts">;

export const pendingView = ({ id, repository, draft }: Filing): Verdicts["pending"][number] => ({
  id,
  repository,
  title: quote(draft.title, 200),
});

const pendingFilings = (hub: Hub, agent: Agent): Step<Verdicts["pending"]> =>
  Effect.map(scanDocuments(hub, "filings", "unfiled"), (filings) =>
    filings.filter((filing) => filing.agent === agent.name && filing.state === "needs-consent").map(pendingView),
  );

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

export const toolVerdicts = (principal: Principal, input: Input<"toolVerdicts">): UseCase<Verdicts> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "read tool verdicts");
    const read = yield* reader;
    const { hub } = read;
    const agent = yield* findAgent(read, principal, input.agent);
    const repository = input.repository ?? agent.repository ?? (yield* standingOf(read, agent)).offer?.repository;
    const subordinates = yield* hub.store.scan("agents", "byLead", { match: agent.name, limit: 1 });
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
      pending: yield* pendingFilings(hub, agent),
    };
  });
