/**
 * The functions of `./plain` as Effects, and Schemas for their inputs and the verdict.
 *
 * @example
 * Effect.map(toolVerdict(agent, "file_issue", { catalogue }), ({ allowed }) => allowed);
 */
export { consentKey, lintTools, listedTools, toolVerdict } from "./effects.ts";
export type { Catalogue, ToolCall, ToolFinding } from "./plain.ts";
export { CatalogueTool, Consent, ToolFacts, ToolVerdict } from "./schemas.ts";
