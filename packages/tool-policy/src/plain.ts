export type { Catalogue, CatalogueTool } from "./catalogue.ts";
export { type Consent, consentKey } from "./consent.ts";
export { lintTools, type ToolFinding } from "./lint.ts";
export { listedTools, type ToolCall, type ToolFacts, type ToolVerdict, toolVerdict } from "./verdict.ts";
