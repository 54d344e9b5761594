import { cleanText } from "@runwarden/work-report/plain";

export interface RosterEntry {
  readonly id: string;
  readonly name: string;
}

export type NameResolution<A extends RosterEntry = RosterEntry> =
  | { readonly found: true; readonly agent: A }
  | { readonly found: false; readonly reason: "unknown" | "ambiguous"; readonly message: string };

/** Whether the start of a name is enough. */
export type NameMatch = "whole" | "prefix";

const maxListed = 20;
const maxQuoted = 80;

const quote = (text: string): string => JSON.stringify(cleanText(text, maxQuoted));

const list = (agents: ReadonlyArray<RosterEntry>): string => {
  const shown = agents.slice(0, maxListed).map(({ id, name }) => quote(name) + (id === name ? "" : ` (${id})`));
  const rest = agents.length - shown.length;
  return (shown.join(", ") || "none") + (rest ? `, and ${rest} more` : "");
};

/**
 * Finds an agent by id, exact name, name in any letter case, then, if `match` allows, unique prefix of a name. It never
 * picks among several. A failure lists the roster, matches first, so pass only the agents that the caller may see.
 */
export const resolveName = <A extends RosterEntry>(
  query: string,
  roster: ReadonlyArray<A>,
  match: NameMatch = "prefix",
): NameResolution<A> => {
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
  if (agent && match === "whole" && step === steps.at(-1)) {
    const message = `No agent is named ${quote(typed)}. Give the whole name: ${list(matches)}.`;
    return { found: false, reason: "unknown", message };
  }
  if (agent && !rival) return { found: true, agent };
  const problem = agent ? `${matches.length} agents match` : "No agent matches";
  return {
    found: false,
    reason: agent ? "ambiguous" : "unknown",
    message: `${problem} ${quote(typed)}. Agents: ${list([...new Set([...matches, ...roster])])}.`,
  };
};
