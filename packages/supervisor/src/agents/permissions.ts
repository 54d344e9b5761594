/** What an agent may do on this hub, and what the owner can run to change that. */

import {
  type Catalogue,
  consentKey,
  listedTools,
  type ToolCall,
  type ToolFacts,
  toolVerdict,
} from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import type { Hub } from "../kernel/hub.ts";
import type { Reader, Step } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { findAgent, refuseRunner } from "./access.ts";
import { toolCatalogue } from "./catalogue.ts";
import { commandLine } from "./command-line.ts";

export interface ToolCommandOptions extends ToolCall {
  /** How the program is launched, such as `runwarden` or `npm start --`. It is printed as given. */
  readonly prefix: string;
  /** The agent's name. */
  readonly name: string;
}

/** The command that would change the verdict, either way. `OWNER/REPO` stands in for a repository that is not usable. */
export const toolCommand = (agent: ToolFacts, tool: string, options: ToolCommandOptions): string => {
  const { allowed, reason } = toolVerdict(agent, tool, options);
  const command = (verb: string, ...operands: ReadonlyArray<string>): string =>
    commandLine(`${options.prefix} ${verb}`, [options.name, ...operands]);
  if (!allowed && reason !== "needs_consent") return command("grant", tool);
  const connector = options.catalogue.find(({ name }) => name === tool)?.writes?.connector;
  if (connector === undefined) return command("revoke", tool);
  const repository = options.repository ?? "";
  const give = command("consent", connector, consentKey({ connector, repository }) ? repository : "OWNER/REPO");
  return allowed ? `${give} --withdraw` : give;
};

const causes = {
  not_declared: "is not granted to this agent",
  disabled_by_owner: "was switched off by the owner",
  needs_consent: "needs the owner's consent for the repository",
};

/** What to tell an agent whose call of a tool in the catalogue is refused. Undefined if the call is allowed. */
export const toolRefusal = (agent: ToolFacts, tool: string, options: ToolCommandOptions): string | undefined => {
  const { reason } = toolVerdict(agent, tool, options);
  if (reason === "ok") return undefined;
  return `${tool} ${causes[reason]}. Ask the owner to run: ${toolCommand(agent, tool, options)}`;
};

export const catalogueOf = ({ settings }: Hub): Catalogue => [
  ...toolCatalogue,
  ...settings.tools.flatMap(({ entry }) => entry ?? []),
];

export const policyOptions = (hub: Hub, name: string, repository?: string): ToolCommandOptions => ({
  catalogue: catalogueOf(hub),
  prefix: hub.settings.command,
  name,
  repository,
});

/** The agent whose rights a request has, as it is stored now. Only the owner may act for another. */
export const callerOf = (read: Reader, principal: Principal, named: string | undefined): Step<Agent> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "use an agent's tools");
    if (principal.kind === "owner") {
      if (named !== undefined) return yield* findAgent(read, principal, named);
      return yield* fail("invalid", "Tools belong to an agent. Use an agent's token, or name the agent.");
    }
    if (named !== undefined && named !== principal.name) {
      return yield* fail("forbidden", `The token of agent ${principal.name} acts for no other agent.`);
    }
    return (
      (yield* read.get("agents", principal.name)) ?? (yield* fail("not-found", `There is no agent ${principal.name}.`))
    );
  });

/** Being named as a lead grants nothing, which the owner would otherwise learn only when the lead is refused. */
export const leadWithoutTools = (hub: Hub, lead: Agent): { message: string; command: string } | undefined =>
  lead.role === "lead" || listedTools(lead, toolCatalogue).includes("subordinate_status")
    ? undefined
    : {
        message: `${lead.name} leads other agents, but lacks the lead role and its tools.`,
        command: `${hub.settings.command} agent set ${lead.name} --role lead`,
      };
