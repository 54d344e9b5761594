export interface GraphAgent {
  readonly id: string;
  /** The id of this agent's lead. */
  readonly lead?: string | null;
}

const leadMessages = {
  ok: "The lead can be set.",
  self: "An agent cannot lead itself.",
  unknown_lead: "That lead does not exist. Add it first.",
  already_led: "This agent already has another lead. Clear that one first.",
  cycle: "That lead is already below this agent, which would make a cycle.",
} as const;

export interface LeadVerdict {
  readonly allowed: boolean;
  readonly reason: keyof typeof leadMessages;
  readonly message: string;
}

const leadReason = (agents: ReadonlyArray<GraphAgent>, agentId: string, leadId: string): LeadVerdict["reason"] => {
  const leads = new Map(agents.map((agent) => [agent.id, agent.lead]));
  if (agentId === leadId) return "self";
  if (!leads.has(leadId)) return "unknown_lead";
  if ((leads.get(agentId) || leadId) !== leadId) return "already_led";
  // A set's iterator visits what is added to it once, so the climb ends even if the stored graph has a cycle.
  const above = new Set([leadId]);
  for (const id of above) above.add(leads.get(id) ?? id);
  return above.has(agentId) ? "cycle" : "ok";
};

/** Whether `leadId` may lead `agentId`, which need not be among `agents` yet. Setting the same lead again is allowed. */
export const leadVerdict = (agents: ReadonlyArray<GraphAgent>, agentId: string, leadId: string): LeadVerdict => {
  const reason = leadReason(agents, agentId, leadId);
  return { allowed: reason === "ok", reason, message: leadMessages[reason] };
};

/** An agent reaches itself and its direct subordinates: not its lead, its peers, or its subordinates' subordinates. */
export const reaches = (agentId: string, target: GraphAgent): boolean =>
  !!agentId && (target.id === agentId || target.lead === agentId);
