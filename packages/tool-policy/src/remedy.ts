import { findTool, noSuchTool } from "./catalogue.ts";
import { wellFormed } from "./consent.ts";
import { consentFor, type ToolCall, type ToolFacts, toolVerdict } from "./verdict.ts";

export interface ToolCommandOptions extends ToolCall {
  /** How the program is launched, such as `runwarden` or `npm start --`. It is printed as given. */
  readonly prefix: string;
  /** The agent's name. */
  readonly name: string;
}

/** The owner pastes these commands, and an agent chooses the repository, so each value stays one POSIX shell word. */
const shellWord = (word: string): string => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * The command that would change a tool's verdict, either way, or null for a tool outside the catalogue.
 * `OWNER/REPO` stands in when the call names no usable repository.
 */
export const toolCommand = (agent: ToolFacts, tool: string, options: ToolCommandOptions): string | null => {
  if (!findTool(tool, options)) return null;
  const { allowed, reason } = toolVerdict(agent, tool, options);
  const consent = consentFor(tool, options);
  const command = (verb: string, ...words: ReadonlyArray<string>): string =>
    [options.prefix, verb, ...[options.name, ...words].map(shellWord)].join(" ");
  if (!allowed && reason !== "needs_consent") return command("grant", tool);
  if (!consent) return command("revoke", tool);
  const give = command("consent", consent.connector, wellFormed(consent) ? consent.repository : "OWNER/REPO");
  return allowed ? `${give} --withdraw` : give;
};

const causes = {
  not_declared: "is not granted to this agent",
  disabled_by_owner: "was switched off by the owner",
  needs_consent: "needs the owner's consent for the repository",
};

/** What to tell an agent whose call is refused, with what the owner must do. Null if the call is allowed. */
export const toolRefusal = (agent: ToolFacts, tool: string, options: ToolCommandOptions): string | null => {
  const { reason } = toolVerdict(agent, tool, options);
  if (reason === "ok") return null;
  const command = toolCommand(agent, tool, options);
  return command ? `${tool} ${causes[reason]}. Ask the owner to run: ${command}` : noSuchTool(tool);
};
