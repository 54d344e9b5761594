export {
  type Catalogue,
  type CatalogueOption,
  type CatalogueTool,
  type Role,
  roleTools,
  toolCatalogue,
} from "./catalogue.ts";
export { giveConsent, grantTool, revokeTool, type ToolChange, withdrawConsent } from "./changes.ts";
export type { Consent } from "./consent.ts";
export { type LintOptions, lintTools, type ToolFinding } from "./lint.ts";
export { type ToolCommandOptions, toolCommand, toolRefusal } from "./remedy.ts";
export { listedTools, type ToolCall, type ToolFacts, type ToolVerdict, toolVerdict } from "./verdict.ts";
