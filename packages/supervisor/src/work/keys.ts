import type { Hub } from "../kernel/hub.ts";
import type { Agent } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";
/**
 * The id of what a request with a key makes. It follows from who asked whom, so a repeat finds the first record and
 * needs no index, and a new agent of an old name starts with no keys used.
 */
export const keyedId = (hub: Hub, prefix: string, principal: Principal, agent: Agent, key: string): string => {
  const asker = principal.kind === "owner" ? null : principal.name;
  return `${prefix}-${hub.secrets.sha256(JSON.stringify([asker, agent.serial ?? agent.name, key])).slice(0, 20)}`;
};
