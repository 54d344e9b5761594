import type { Methods, ToolListing } from "@runwarden/protocol";
import * as Predicate from "effect/Predicate";
import { invalid } from "./decode.ts";
import { WardenError } from "./warden-error.ts";

/** A tool as any agent framework takes one. */
export interface AgentTool extends ToolListing {
  /** Goes through the gate each time. A refusal rejects, with a message that is meant for the model. */
  readonly handler: (input?: unknown) => Promise<Readonly<Record<string, unknown>>>;
}

export const agentTools = async (asAgent: Methods): Promise<Array<AgentTool>> =>
  (await asAgent.listTools()).map((listing) => ({
    ...listing,
    handler: async (input = {}) => {
      if (Predicate.isObject(input)) return asAgent.callTool({ tool: listing.name, input });
      throw new WardenError(invalid(`Invalid input for ${listing.name}: Expected an object`));
    },
  }));
