export interface RosterEntry {
  readonly id: string;
  readonly name: string;
}

export type NameResolution<A extends RosterEntry = RosterEntry> =
  | { readonly found: true; readonly agent: A }
  | { readonly found: false; readonly reason: "unknown" | "ambiguous"; readonly message: string };

const maxListed = 20;
const maxQuoted = 80;

const quote = (text: string): string => JSON.stringify(text.slice(0, maxQuoted));

const list = (agents: ReadonlyArray<RosterEntry>): string => {
  const shown = agents.slice(0, maxListed).map(({ id, name }) => quote(name) + (id === name ? "" : ` (${id})`));
  const rest = agents.length - shown.length;
  return (shown.join(", ") || "none") + (rest ? `, and ${rest} more` : "");
};

/**
 * Finds an agent by id, exact name, name in any letter case, then unique prefix of a name. It never picks among
 * several. A failure lists the roster, matches first, so pass only the agents that the caller may see.
 */
export const resolveName = <A extends RosterEntry>(query: string, roster: ReadonlyArray<A>): NameResolution<A> => {
  const typed = query.trim();
  const folded = typed.toLowerCase();
  const steps: ReadonlyArray<(agent: A) => boolean> = [
    ({ id }) => id === typed,
    ({ name }) => name === typed,
    ({ name }) => name.toLowerCase() === folded,
    ({ name }) => name.toLowerCase().startsWith(folded),
  ];
  const step = typed && steps.find((matches) => roster.some(matches));
  const matches = step ? roster.filter(step) : [];
  const [agent, rival] = matches;
  if (agent && !rival) return { found: true, agent };
  const problem = agent ? `${matches.length} agents match` : "No agent matches";
  return {
    found: false,
    reason: agent ? "ambiguous" : "unknown",
    message: `${problem} ${quote(typed)}. Agents: ${list([...new Set([...matches, ...roster])])}.`,
  };
};
