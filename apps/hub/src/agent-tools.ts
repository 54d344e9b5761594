import type { Methods, ToolListing } from "@runwarden/protocol";

/** A tool as any agent framework takes one. */
export interface AgentTool extends ToolListing {
  /** Goes through the gate each time. A refusal rejects, with a message that is meant for the model. */
  readonly handler: (input?: Readonly<Record<string, unknown>>) => Promise<Readonly<Record<string, unknown>>>;
}

export const agentTools = async (asAgent: Methods): Promise<Array<AgentTool>> =>
  (await asAgent.listTools()).map((listing) => ({
    ...listing,
    handler: (input) => asAgent.callTool({ tool: listing.name, input }),
  }));
