import { type Catalogue, findTool } from "./catalogue.ts";
import { listedTools, type ToolFacts } from "./verdict.ts";

export interface ToolFinding {
  readonly kind: "unknown_tool" | "incoherent" | "role_gap";
  /** The tool to revoke (`unknown_tool`) or to grant (the others). */
  readonly tool: string;
  readonly message: string;
}

/** Finds what an agent would otherwise discover mid-task, given the tools that its role `expected`. It is only advice. */
export const lintTools = (
  agent: ToolFacts,
  catalogue: Catalogue,
  expected?: ReadonlyArray<string>,
): ReadonlyArray<ToolFinding> => {
  const listed = listedTools(agent, catalogue);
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
      .filter((tool) => !findTool(catalogue, tool))
      .map(
        (tool): ToolFinding => ({
          kind: "unknown_tool",
          tool,
          message: `There is no tool named ${JSON.stringify(tool)}.`,
        }),
      ),
    ...listed.flatMap((tool) => lacking("incoherent", tool, findTool(catalogue, tool)?.needs)),
    ...lacking("role_gap", `The ${agent.role} role`, expected),
  ];
};
