import type { Hub } from "./instance.ts";
import type { Principal } from "./principal.ts";

/** With a key, the id follows from who asked whom, so a repeat finds the first record and needs no index. */
export const idFor = (
  hub: Hub,
  prefix: string,
  principal: Principal,
  agent: string,
  key: string | undefined,
): string => {
  if (key === undefined) return `${prefix}-${hub.secrets.random(6)}`;
  const asker = principal.kind === "owner" ? null : principal.name;
  return `${prefix}-${hub.secrets.sha256(JSON.stringify([asker, agent, key])).slice(0, 20)}`;
};
