/** The hub's rule for naming an agent that is to be changed, so that agents.json is changed for the same one. */

export interface NamedAgent {
  readonly name: string;
  /** Only the hub gives ids. */
  readonly id?: string;
}

const namesListed = 20;

export const listNames = (agents: ReadonlyArray<NamedAgent>): string => {
  const names = [...new Set(agents.map(({ name }) => name))];
  const rest = names.length > namesListed ? `, and ${names.length - namesListed} more` : "";
  return `${names.slice(0, namesListed).join(", ") || "none"}${rest}`;
};

/** By id, or by whole name in any letter case. Never by a prefix, and it throws rather than pick among several. */
export const agentNamed = (typed: string, agents: ReadonlyArray<NamedAgent>): NamedAgent | undefined => {
  const exact = agents.find(({ id }) => id === typed) ?? agents.find(({ name }) => name === typed);
  if (exact) return exact;
  const alike = agents.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (alike.every(({ name }) => name === alike[0]?.name)) return alike[0];
  throw new Error(`Several agents are named ${JSON.stringify(typed)}. Give one as it is spelled: ${listNames(alike)}.`);
};

/** Throws with the candidates when no agent has that id or name. */
export const requireAgent = (typed: string, agents: ReadonlyArray<NamedAgent>): NamedAgent => {
  const agent = agentNamed(typed, agents);
  if (agent) return agent;
  const longer = agents.filter(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase()));
  const candidates = longer.length > 0 ? `Give the whole name: ${listNames(longer)}` : `Agents: ${listNames(agents)}`;
  throw new Error(`No agent is named ${JSON.stringify(typed)}. ${candidates}.`);
};
