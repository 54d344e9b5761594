export interface GraphAgent {
  readonly id: string;
  /** The id of this agent's lead. */
  readonly lead?: string | null;
}

export type LeadVerdict = "ok" | "self" | "unknown_lead" | "already_led" | "cycle";

/** Whether `leadId` may lead `agentId`, which need not be among `agents` yet. Setting the same lead again is allowed. */
export const leadVerdict = (agents: ReadonlyArray<GraphAgent>, agentId: string, leadId: string): LeadVerdict => {
  const leads = new Map(agents.map((agent) => [agent.id, agent.lead]));
  if (agentId === leadId) return "self";
  if (!leads.has(leadId)) return "unknown_lead";
  if ((leads.get(agentId) || leadId) !== leadId) return "already_led";
  // A set's iterator visits what is added to it once, so the climb ends even if the stored graph has a cycle.
  const above = new Set([leadId]);
  for (const id of above) above.add(leads.get(id) ?? id);
  return above.has(agentId) ? "cycle" : "ok";
};

/** An agent reaches itself and its direct subordinates: not its lead, its peers, or its subordinates' subordinates. */
export const reaches = (agentId: string, target: GraphAgent): boolean =>
  !!agentId && (target.id === agentId || target.lead === agentId);
