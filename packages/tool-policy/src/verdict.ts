/** May an agent call a tool? What it declares, what the owner switched off, and the consent that a write needs. */

export interface CatalogueTool {
  readonly name: string;
  /** Every agent has a base tool without declaring it. */
  readonly base?: boolean;
  /** The connector that the tool writes through. Such a call needs the owner's consent for its repository. */
  readonly writes?: { readonly connector: string };
  /** Tools without which this one makes little sense. Only the lint reads it. */
  readonly needs?: ReadonlyArray<string>;
}

export type Catalogue = ReadonlyArray<CatalogueTool>;

export const findTool = (catalogue: Catalogue, name: string): CatalogueTool | undefined =>
  catalogue.find((tool) => tool.name === name);

export interface Consent {
  readonly connector: string;
  /** `OWNER/REPO` for GitHub; for a host's connector, whatever names the thing written to. */
  readonly repository: string;
}

const ownerAndRepository = /^\w[\w-]*\/[\w.-]+$/;
const dotsOrCloneName = /\/\.\.?$|\.git$/;
/** No space, no wildcard, and nothing that a command would take for a flag. */
const oneName = /^[^\s*-][^\s*]*$/;

const namesOneRepository = (connector: string, name: string): boolean =>
  connector === "github" ? ownerAndRepository.test(name) && !dotsOrCloneName.test(name) : oneName.test(name);

/**
 * Equal for two consents that mean the same. Null unless it names one repository: patterns, URLs and clone names
 * never do, so none can look like a grant.
 */
export const consentKey = ({ connector, repository }: Consent): string | null => {
  const name = repository.trim().toLowerCase();
  return namesOneRepository(connector, name) ? `${connector} ${name}` : null;
};

/** Read these afresh for each call, so that a grant or a revocation reaches a live agent. */
export interface ToolFacts {
  readonly role?: string | null;
  readonly declared: ReadonlyArray<string>;
  /** Tools that the owner switched off. This outranks both `declared` and being a base tool. */
  readonly disabled: ReadonlyArray<string>;
  readonly consents: ReadonlyArray<Consent>;
}

export interface ToolCall {
  /** Every tool that the host has. */
  readonly catalogue: Catalogue;
  /** What the call would write to. Without it, a write has no consent. */
  readonly repository?: string | null;
}

export interface ToolVerdict {
  /** True only if the call would go through. */
  readonly allowed: boolean;
  readonly reason: "ok" | "not_declared" | "disabled_by_owner" | "needs_consent";
  readonly writeConsent: "n/a" | "required" | "granted";
}

const hasConsent = (agent: ToolFacts, needed: Consent): boolean => {
  const key = consentKey(needed);
  return key !== null && agent.consents.some((given) => consentKey(given) === key);
};

const writeConsentOf = (agent: ToolFacts, tool: CatalogueTool, call: ToolCall): ToolVerdict["writeConsent"] => {
  if (!tool.writes) return "n/a";
  const needed = { connector: tool.writes.connector, repository: call.repository ?? "" };
  return hasConsent(agent, needed) ? "granted" : "required";
};

const isDisabled = (agent: ToolFacts, tool: CatalogueTool): boolean => agent.disabled.includes(tool.name);

const isGranted = (agent: ToolFacts, tool: CatalogueTool): boolean => tool.base || agent.declared.includes(tool.name);

/** Fails closed: a tool outside the catalogue is refused even if declared, since nothing says whether it writes. */
export const toolVerdict = (agent: ToolFacts, name: string, call: ToolCall): ToolVerdict => {
  const tool = findTool(call.catalogue, name);
  if (!tool) return { allowed: false, reason: "not_declared", writeConsent: "n/a" };
  const writeConsent = writeConsentOf(agent, tool, call);
  if (isDisabled(agent, tool)) return { allowed: false, reason: "disabled_by_owner", writeConsent };
  if (!isGranted(agent, tool)) return { allowed: false, reason: "not_declared", writeConsent };
  if (writeConsent === "required") return { allowed: false, reason: "needs_consent", writeConsent };
  return { allowed: true, reason: "ok", writeConsent };
};

/** The names to show an agent. A tool that lacks only consent stays listed, so that the agent can ask for it. */
export const listedTools = (agent: ToolFacts, catalogue: Catalogue): ReadonlyArray<string> =>
  catalogue.filter((tool) => isGranted(agent, tool) && !isDisabled(agent, tool)).map(({ name }) => name);
