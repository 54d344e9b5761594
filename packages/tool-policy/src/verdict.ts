import { type Catalogue, findTool } from "./catalogue.ts";
import { type Consent, consentKey } from "./consent.ts";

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

const writeConsentOf = (agent: ToolFacts, needed: Consent): ToolVerdict["writeConsent"] => {
  const key = consentKey(needed);
  return key && agent.consents.some((given) => consentKey(given) === key) ? "granted" : "required";
};

/** Fails closed: a tool outside the catalogue is refused even if declared, since nothing says whether it writes. */
export const toolVerdict = (agent: ToolFacts, tool: string, { catalogue, repository }: ToolCall): ToolVerdict => {
  const entry = findTool(catalogue, tool);
  const writeConsent = entry?.writes ? writeConsentOf(agent, { ...entry.writes, repository: repository ?? "" }) : "n/a";
  const verdict = (reason: ToolVerdict["reason"]): ToolVerdict => ({ allowed: reason === "ok", reason, writeConsent });
  if (!entry) return verdict("not_declared");
  if (agent.disabled.includes(tool)) return verdict("disabled_by_owner");
  if (!entry.base && !agent.declared.includes(tool)) return verdict("not_declared");
  return verdict(writeConsent === "required" ? "needs_consent" : "ok");
};

/** The names to show an agent. A tool that lacks only consent stays listed, so that the agent can ask for it. */
export const listedTools = (agent: ToolFacts, catalogue: Catalogue): ReadonlyArray<string> =>
  catalogue
    .map(({ name }) => name)
    .filter((name) => ["ok", "needs_consent"].includes(toolVerdict(agent, name, { catalogue }).reason));
