import { type Catalogue, findTool, listedTools, type ToolFacts } from "./verdict.ts";

export interface ToolFinding {
  readonly kind: "unknown_tool" | "incoherent" | "role_gap";
  /** The tool to revoke (`unknown_tool`) or to grant (the others). */
  readonly tool: string;
  readonly message: string;
}

const unknownTool = (tool: string): ToolFinding => ({
  kind: "unknown_tool",
  tool,
  message: `There is no tool named ${JSON.stringify(tool)}.`,
});

const lackedTool = (kind: ToolFinding["kind"], neededBy: string, tool: string): ToolFinding => ({
  kind,
  tool,
  message: `${neededBy} needs ${tool}, which this agent lacks.`,
});

/** Finds what an agent would otherwise discover mid-task, given the tools that its role `expected`. It is only advice. */
export const lintTools = (
  agent: ToolFacts,
  catalogue: Catalogue,
  expected: ReadonlyArray<string> = [],
): ReadonlyArray<ToolFinding> => {
  const listed = listedTools(agent, catalogue);
  const isLacked = (tool: string): boolean => !listed.includes(tool);
  const unknown = agent.declared.filter((tool) => !findTool(catalogue, tool)).map(unknownTool);
  const incoherent = listed.flatMap((name) => {
    const needs = findTool(catalogue, name)?.needs ?? [];
    return needs.filter(isLacked).map((tool) => lackedTool("incoherent", name, tool));
  });
  const roleGaps = expected.filter(isLacked).map((tool) => lackedTool("role_gap", `The ${agent.role} role`, tool));
  return [...unknown, ...incoherent, ...roleGaps];
};
