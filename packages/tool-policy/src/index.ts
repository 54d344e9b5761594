export {
  giveConsent,
  grantTool,
  lintTools,
  listedTools,
  revokeTool,
  ToolCatalogue,
  toolCommand,
  toolRefusal,
  toolVerdict,
  withdrawConsent,
} from "./effects.ts";
export {
  type Catalogue,
  type CatalogueOption,
  type LintOptions,
  type Role,
  roleTools,
  type ToolCall,
  type ToolChange,
  type ToolCommandOptions,
  toolCatalogue,
} from "./plain.ts";
export { CatalogueTool, Consent, ToolFacts, ToolFinding, ToolVerdict } from "./schemas.ts";
