/** tool-policy, told of this hub's tools and of how it spells its commands. */
import { type Catalogue, listedTools } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import { findAgent, refuseRunner } from "../access.ts";
import { fail } from "../failures.ts";
import type { Hub } from "../instance.ts";
import type { Principal } from "../principal.ts";
import type { Agent } from "../store/documents.ts";
import type { Reader, Step } from "../store/transaction.ts";
import { toolCatalogue } from "./catalogue.ts";
import type { ToolCommandOptions } from "./remedy.ts";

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
