/** The pieces of work that take time: what each was, and how it ended. */
import { type Call, makeActions } from "./actions.ts";
import type { EngineEvent, Events } from "./events.ts";

export interface OperationStart {
  readonly budgetMs?: number | undefined;
  readonly detail?: string | undefined;
  readonly command?: boolean | undefined;
}

export interface OperationEnd {
  readonly failed?: boolean | undefined;
  readonly exitCode?: number | undefined;
  readonly denied?: boolean | undefined;
}

export interface Operations {
  /** Does nothing for an id that is open. */
  readonly start: (id: string, name: string, about?: OperationStart) => Events;
  /** A tool call gets a fingerprint from its `call`, and so does an operation named "compaction". */
  readonly end: (id: string, call?: Call, how?: OperationEnd) => Events;
  readonly endAll: (except?: (id: string) => boolean) => Events;
}

/** The tool calls, compactions and sub-agents that are open. Each ends once, and only if it started. */
export const makeOperations = (): Operations => {
  const actions = makeActions();
  const open = new Map<string, string>();

  const start: Operations["start"] = (id, name, { budgetMs, detail, command } = {}) => {
    if (open.has(id)) return [];
    open.set(id, name);
    const about = { ...(budgetMs ? { budgetMs } : {}), ...(detail ? { detail } : {}), ...(command ? { command } : {}) };
    return [{ type: "operation_started", id, name, ...about }];
  };

  const end: Operations["end"] = (id, call, { failed, exitCode, denied } = {}) => {
    const name = open.get(id);
    if (name === undefined) return [];
    open.delete(id);
    const how = { ...(failed && { failed }), ...(exitCode !== undefined && { exitCode }), ...(denied && { denied }) };
    const ended: EngineEvent = { type: "operation_ended", id, name, ...how };
    if (name === "compaction") return [ended, actions.compacted()];
    return call ? [ended, actions.finished(call)] : [ended];
  };

  return { start, end, endAll: (except) => [...open.keys()].flatMap((id) => (except?.(id) ? [] : end(id))) };
};
