/** The pieces of work that take time, and the fingerprints by which a repeated one is recognised. */
import type { EngineEvent, Events } from "./events.ts";
import { stringify } from "./json.ts";

/** The 32-bit FNV-1a hash of the UTF-16 units. It is only compared with its neighbours, and guards no secret. */
export const fingerprintOf = (action: string): string => {
  let hash = 0x811c9dc5;
  for (let at = 0; at < action.length; at++) hash = Math.imul(hash ^ action.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
};

interface Operations {
  /** Does nothing for an id that is open. */
  readonly start: (id: string, name: string, budgetMs?: number) => Events;
  /** `evidence` is the action and its result, without ids or timings, so that a true repeat has one fingerprint. */
  readonly end: (id: string, evidence?: unknown) => Events;
  readonly endAll: (except?: (id: string) => boolean) => Events;
}

/** The tool calls, compactions and sub-agents that are open. Each ends once, and only if it started. */
export const makeOperations = (): Operations => {
  const open = new Map<string, string>();

  const start: Operations["start"] = (id, name, budgetMs) => {
    if (open.has(id)) return [];
    open.set(id, name);
    return [{ type: "operation_started", id, name, ...(budgetMs ? { budgetMs } : {}) }];
  };

  const end: Operations["end"] = (id, evidence) => {
    const name = open.get(id);
    if (name === undefined) return [];
    open.delete(id);
    const ended: EngineEvent = { type: "operation_ended", id, name };
    const written = stringify(evidence);
    if (written === undefined) return [ended];
    return [ended, { type: "activity", fingerprint: fingerprintOf(name + written) }];
  };

  return { start, end, endAll: (except) => [...open.keys()].flatMap((id) => (except?.(id) ? [] : end(id))) };
};
