import { type CatalogueOption, findTool, noSuchTool, roleTools } from "./catalogue.ts";
import { listedTools, type ToolFacts } from "./verdict.ts";

export interface ToolFinding {
  readonly kind: "unknown_tool" | "incoherent" | "role_gap";
  /** The tool to revoke (`unknown_tool`) or to grant (the others). */
  readonly tool: string;
  readonly message: string;
}

export interface LintOptions extends CatalogueOption {
  /** Each role's tools. Defaults to `roleTools`; a role that is not here expects nothing. */
  readonly roles?: Readonly<Record<string, ReadonlyArray<string>>>;
}

/** Finds what an agent would otherwise discover mid-task. It is advice, and changes no verdict. */
export const lintTools = (agent: ToolFacts, options?: LintOptions): ReadonlyArray<ToolFinding> => {
  const listed = listedTools(agent, options);
  const expected = Object.entries(options?.roles ?? roleTools).find(([role]) => role === agent.role)?.[1];
  const lacking = (
    kind: ToolFinding["kind"],
    who: string,
    tools: ReadonlyArray<string> = [],
  ): ReadonlyArray<ToolFinding> =>
    tools
      .filter((tool) => !listed.includes(tool))
      .map((tool) => ({ kind, tool, message: `${who} needs ${tool}, which this agent lacks.` }));
  return [
    ...agent.declared
      .filter((tool) => !findTool(tool, options))
      .map((tool): ToolFinding => ({ kind: "unknown_tool", tool, message: noSuchTool(tool) })),
    ...listed.flatMap((tool) => lacking("incoherent", tool, findTool(tool, options)?.needs)),
    ...lacking("role_gap", `The ${agent.role} role`, expected),
  ];
};
