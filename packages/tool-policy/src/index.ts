export { consentKey, lintTools, listedTools, toolVerdict } from "./effects.ts";
export type { Catalogue, ToolCall } from "./plain.ts";
export { CatalogueTool, Consent, ToolFacts, ToolFinding, ToolVerdict } from "./schemas.ts";
