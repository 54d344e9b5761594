/** What the owner can run to change a tool's verdict. */
import { consentKey, type ToolCall, type ToolFacts, toolVerdict } from "@runwarden/tool-policy/plain";
import { commandLine } from "../command-line.ts";

export interface ToolCommandOptions extends ToolCall {
  /** How the program is launched, such as `runwarden` or `npm start --`. It is printed as given. */
  readonly prefix: string;
  /** The agent's name. */
  readonly name: string;
}

/** The command that would change the verdict, either way. `OWNER/REPO` stands in for a repository that is not usable. */
export const toolCommand = (agent: ToolFacts, tool: string, options: ToolCommandOptions): string => {
  const { allowed, reason } = toolVerdict(agent, tool, options);
  const command = (verb: string, ...operands: ReadonlyArray<string>): string =>
    commandLine(`${options.prefix} ${verb}`, [options.name, ...operands]);
  if (!allowed && reason !== "needs_consent") return command("grant", tool);
  const connector = options.catalogue.find(({ name }) => name === tool)?.writes?.connector;
  if (connector === undefined) return command("revoke", tool);
  const repository = options.repository ?? "";
  const give = command("consent", connector, consentKey({ connector, repository }) ? repository : "OWNER/REPO");
  return allowed ? `${give} --withdraw` : give;
};

const causes = {
  not_declared: "is not granted to this agent",
  disabled_by_owner: "was switched off by the owner",
  needs_consent: "needs the owner's consent for the repository",
};

/** What to tell an agent whose call of a tool in the catalogue is refused. Undefined if the call is allowed. */
export const toolRefusal = (agent: ToolFacts, tool: string, options: ToolCommandOptions): string | undefined => {
  const { reason } = toolVerdict(agent, tool, options);
  if (reason === "ok") return undefined;
  return `${tool} ${causes[reason]}. Ask the owner to run: ${toolCommand(agent, tool, options)}`;
};
