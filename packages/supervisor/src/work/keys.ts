import * as Effect from "effect/Effect";
import type { Reader, Steps } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";

/**
 * The id of what a request with a key makes. It follows from who asked whom, so a repeat finds the first record and
 * needs no index. A new agent of an old name starts with no keys used, whether it asks or is asked.
 */
export const keyedId = Effect.fnUntraced(function* (
  read: Reader,
  prefix: string,
  principal: Principal,
  agent: Agent,
  key: string,
): Steps<string> {
  const asker =
    principal.kind === "owner" ? null : ((yield* read.get("agents", principal.name))?.serial ?? principal.name);
  return `${prefix}-${read.hub.secrets.sha256(JSON.stringify([asker, agent.serial ?? agent.name, key])).slice(0, 20)}`;
});
