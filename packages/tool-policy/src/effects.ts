import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

/** Provide a host's catalogue once, instead of in each call's options. */
export const ToolCatalogue: Context.Reference<Plain.Catalogue> = Context.Reference(
  "@runwarden/tool-policy/ToolCatalogue",
  {
    defaultValue: () => Plain.toolCatalogue,
  },
);

const withCatalogue = <A>(
  options: Plain.CatalogueOption | undefined,
  decide: (catalogue: Plain.Catalogue) => A,
): Effect.Effect<A> => Effect.map(ToolCatalogue, (provided) => decide(options?.catalogue ?? provided));

export const toolVerdict = (
  agent: Plain.ToolFacts,
  tool: string,
  call?: Plain.ToolCall,
): Effect.Effect<Plain.ToolVerdict> =>
  withCatalogue(call, (catalogue) => Plain.toolVerdict(agent, tool, { ...call, catalogue }));

export const listedTools = (
  agent: Plain.ToolFacts,
  options?: Plain.CatalogueOption,
): Effect.Effect<ReadonlyArray<string>> =>
  withCatalogue(options, (catalogue) => Plain.listedTools(agent, { catalogue }));

export const lintTools = (
  agent: Plain.ToolFacts,
  options?: Plain.LintOptions,
): Effect.Effect<ReadonlyArray<Plain.ToolFinding>> =>
  withCatalogue(options, (catalogue) => Plain.lintTools(agent, { ...options, catalogue }));

export const toolCommand = (
  agent: Plain.ToolFacts,
  tool: string,
  options: Plain.ToolCommandOptions,
): Effect.Effect<string | null> =>
  withCatalogue(options, (catalogue) => Plain.toolCommand(agent, tool, { ...options, catalogue }));

export const toolRefusal = (
  agent: Plain.ToolFacts,
  tool: string,
  options: Plain.ToolCommandOptions,
): Effect.Effect<string | null> =>
  withCatalogue(options, (catalogue) => Plain.toolRefusal(agent, tool, { ...options, catalogue }));

export const grantTool = <A extends Plain.ToolFacts>(
  agent: A,
  tool: string,
  options?: Plain.CatalogueOption,
): Effect.Effect<Plain.ToolChange<A>> =>
  withCatalogue(options, (catalogue) => Plain.grantTool(agent, tool, { catalogue }));

export const revokeTool = <A extends Plain.ToolFacts>(
  agent: A,
  tool: string,
  options?: Plain.CatalogueOption,
): Effect.Effect<Plain.ToolChange<A>> =>
  withCatalogue(options, (catalogue) => Plain.revokeTool(agent, tool, { catalogue }));

export const giveConsent = <A extends Plain.ToolFacts>(
  agent: A,
  consent: Plain.Consent,
  options?: Plain.CatalogueOption,
): Effect.Effect<Plain.ToolChange<A>> =>
  withCatalogue(options, (catalogue) => Plain.giveConsent(agent, consent, { catalogue }));

export const withdrawConsent = <A extends Plain.ToolFacts>(
  agent: A,
  consent: Plain.Consent,
  options?: Plain.CatalogueOption,
): Effect.Effect<Plain.ToolChange<A>> =>
  withCatalogue(options, (catalogue) => Plain.withdrawConsent(agent, consent, { catalogue }));
