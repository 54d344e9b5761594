import { hash } from "node:crypto";
import type { EngineEvent } from "@runwarden/runner-core";
import { stringify } from "./json.ts";

interface Operations {
  /** Does nothing for an id that is open. */
  readonly start: (id: string, name: string, budgetMs?: number) => Array<EngineEvent>;
  /** `evidence` is the action and its result, without ids or timings, so that a true repeat has one fingerprint. */
  readonly end: (id: string, evidence?: unknown) => Array<EngineEvent>;
  readonly endAll: (except?: (id: string) => boolean) => Array<EngineEvent>;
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
    return [ended, { type: "activity", fingerprint: hash("sha256", name + written).slice(0, 16) }];
  };

  return { start, end, endAll: (except) => [...open.keys()].flatMap((id) => (except?.(id) ? [] : end(id))) };
};
