/** One change to what an agent may do, as data. The caller checks that the owner asked for it. */
import { type Catalogue, type Consent, consentKey, type ToolFacts } from "@runwarden/tool-policy/plain";

/** The fields to replace, or why nothing changes. */
export type ToolChange = Partial<Omit<ToolFacts, "role">> | { readonly refusal: string };

const including = (names: ReadonlyArray<string>, name: string): ReadonlyArray<string> => [...new Set([...names, name])];
const without = (names: ReadonlyArray<string>, name: string): ReadonlyArray<string> =>
  names.filter((other) => other !== name);

const unknownTool = (tool: string, catalogue: Catalogue): ToolChange | undefined => {
  const names = catalogue.map(({ name }) => name);
  if (names.includes(tool)) return undefined;
  return { refusal: `There is no tool named ${JSON.stringify(tool)}. Tools: ${names.join(", ")}.` };
};

/** Declares one tool and switches it back on. It gives no consent. */
export const withTool = (agent: ToolFacts, tool: string, catalogue: Catalogue): ToolChange =>
  unknownTool(tool, catalogue) ?? {
    declared: including(agent.declared, tool),
    disabled: without(agent.disabled, tool),
  };

/** Switches one tool off, a base tool too. A declared name that the catalogue lacks is only removed. */
export const withoutTool = (agent: ToolFacts, tool: string, catalogue: Catalogue): ToolChange => {
  const declared = without(agent.declared, tool);
  const unknown = unknownTool(tool, catalogue);
  if (!unknown) return { declared, disabled: including(agent.disabled, tool) };
  return agent.declared.includes(tool) ? { declared } : unknown;
};

const malformed = (consent: Consent, catalogue: Catalogue): ToolChange | undefined => {
  const connectors = [...new Set(catalogue.flatMap(({ writes }) => writes?.connector ?? []))];
  if (!connectors.includes(consent.connector)) {
    return {
      refusal: `No tool writes through ${JSON.stringify(consent.connector)}. Connectors: ${connectors.join(", ")}.`,
    };
  }
  if (consentKey(consent)) return undefined;
  return { refusal: `${JSON.stringify(consent.repository)} does not name one repository. Write it as OWNER/REPO.` };
};

const otherConsents = (agent: ToolFacts, consent: Consent): ReadonlyArray<Consent> =>
  agent.consents.filter((given) => consentKey(given) !== consentKey(consent));

/** Lets the agent's tools write to one repository through one connector. It declares no tool. */
export const withConsent = (agent: ToolFacts, consent: Consent, catalogue: Catalogue): ToolChange => {
  const given = { connector: consent.connector, repository: consent.repository.trim() };
  return malformed(consent, catalogue) ?? { consents: [...otherConsents(agent, consent), given] };
};

/** A stored consent can always be withdrawn. A malformed one that matches none is refused, lest a typo pass as done. */
export const withoutConsent = (agent: ToolFacts, consent: Consent, catalogue: Catalogue): ToolChange => {
  const consents = otherConsents(agent, consent);
  return (consents.length === agent.consents.length && malformed(consent, catalogue)) || { consents };
};
