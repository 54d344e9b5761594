/**
 * May this agent do that? Pure functions, with no dependencies.
 *
 * @example
 * const catalogue = [{ name: "file_issue", writes: { connector: "github" } }];
 * const agent = { declared: ["file_issue"], disabled: [], consents: [] };
 * toolVerdict(agent, "file_issue", { catalogue, repository: "acme/app" }).reason; // "needs_consent"
 */
export { lintTools, type ToolFinding } from "./lint.ts";
export {
  type Catalogue,
  type CatalogueTool,
  type Consent,
  consentKey,
  listedTools,
  type ToolCall,
  type ToolFacts,
  type ToolVerdict,
  toolVerdict,
} from "./verdict.ts";
