export interface GraphAgent {
  readonly id: string;
  /** The id of this agent's lead. */
  readonly lead?: string | null;
}

export type LeadVerdict = "ok" | "self" | "unknown_lead" | "already_led" | "cycle";

/** The agent and every lead above it. The climb ends even if the stored graph has a cycle. */
const chainOfLeads = (leads: ReadonlyMap<string, GraphAgent["lead"]>, agentId: string): ReadonlySet<string> => {
  const chain = new Set<string>();
  let id: GraphAgent["lead"] = agentId;
  while (id && !chain.has(id)) {
    chain.add(id);
    id = leads.get(id);
  }
  return chain;
};

/** Whether `leadId` may lead `agentId`, which need not be among `agents` yet. Setting the same lead again is allowed. */
export const leadVerdict = (agents: ReadonlyArray<GraphAgent>, agentId: string, leadId: string): LeadVerdict => {
  const leads = new Map(agents.map((agent) => [agent.id, agent.lead]));
  const currentLead = leads.get(agentId);
  if (agentId === leadId) return "self";
  if (!leads.has(leadId)) return "unknown_lead";
  if (currentLead && currentLead !== leadId) return "already_led";
  if (chainOfLeads(leads, leadId).has(agentId)) return "cycle";
  return "ok";
};

/** An agent reaches itself and its direct subordinates: not its lead, its peers, or its subordinates' subordinates. */
export const reaches = (agentId: string, target: GraphAgent): boolean =>
  Boolean(agentId) && (target.id === agentId || target.lead === agentId);
