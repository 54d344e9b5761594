import { type CatalogueOption, catalogueOf, findTool, noSuchTool } from "./catalogue.ts";
import { type Consent, sameConsent, wellFormed } from "./consent.ts";
import type { ToolFacts } from "./verdict.ts";

/** The agent with one thing changed and its other fields kept, or why not. The caller checks that the owner asked. */
export type ToolChange<A extends ToolFacts = ToolFacts> =
  { readonly ok: true; readonly agent: A } | { readonly ok: false; readonly message: string };

const changed = <A extends ToolFacts>(agent: A, change: Partial<ToolFacts>): ToolChange<A> => ({
  ok: true,
  agent: { ...agent, ...change },
});

const including = (names: ReadonlyArray<string>, name: string): ReadonlyArray<string> => [...new Set([...names, name])];
const without = (names: ReadonlyArray<string>, name: string): ReadonlyArray<string> =>
  names.filter((other) => other !== name);

const unknownTool = (tool: string, options: CatalogueOption | undefined): ToolChange<never> => ({
  ok: false,
  message: `${noSuchTool(tool)} Tools: ${catalogueOf(options)
    .map(({ name }) => name)
    .join(", ")}.`,
});

/** Declares one tool and switches it back on. It gives no consent. */
export const grantTool = <A extends ToolFacts>(agent: A, tool: string, options?: CatalogueOption): ToolChange<A> =>
  findTool(tool, options)
    ? changed(agent, { declared: including(agent.declared, tool), disabled: without(agent.disabled, tool) })
    : unknownTool(tool, options);

/** Switches one tool off, a base tool too. A declared name that the catalogue lacks is only removed. */
export const revokeTool = <A extends ToolFacts>(agent: A, tool: string, options?: CatalogueOption): ToolChange<A> => {
  const declared = without(agent.declared, tool);
  if (findTool(tool, options)) return changed(agent, { declared, disabled: including(agent.disabled, tool) });
  return agent.declared.includes(tool) ? changed(agent, { declared }) : unknownTool(tool, options);
};

const malformed = (consent: Consent, options: CatalogueOption | undefined): ToolChange<never> | undefined => {
  const connectors = new Set(catalogueOf(options).flatMap(({ writes }) => writes?.connector ?? []));
  if (!connectors.has(consent.connector))
    return {
      ok: false,
      message: `No tool writes through ${JSON.stringify(consent.connector)}. Connectors: ${[...connectors].join(", ")}.`,
    };
  if (!wellFormed(consent))
    return {
      ok: false,
      message: `${JSON.stringify(consent.repository)} does not name one repository. Write it as OWNER/REPO.`,
    };
  return undefined;
};

const otherConsents = (agent: ToolFacts, consent: Consent): ReadonlyArray<Consent> =>
  agent.consents.filter((given) => !sameConsent(given, consent));

/** Lets the agent's tools write to one repository through one connector. It declares no tool. */
export const giveConsent = <A extends ToolFacts>(
  agent: A,
  consent: Consent,
  options?: CatalogueOption,
): ToolChange<A> =>
  malformed(consent, options) ??
  changed(agent, {
    consents: [
      ...otherConsents(agent, consent),
      { connector: consent.connector, repository: consent.repository.trim() },
    ],
  });

/** A stored consent can always be withdrawn. A malformed one that matches none is refused, lest a typo pass as done. */
export const withdrawConsent = <A extends ToolFacts>(
  agent: A,
  consent: Consent,
  options?: CatalogueOption,
): ToolChange<A> => {
  const consents = otherConsents(agent, consent);
  return (consents.length === agent.consents.length && malformed(consent, options)) || changed(agent, { consents });
};
