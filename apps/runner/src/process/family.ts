/** A launched program and all that it started: its process group, and each descendant that was ever seen. */
import { setTimeout as delay } from "node:timers/promises";
import * as Schema from "effect/Schema";
import { hasCode } from "../thrown.ts";
import { liveProcesses, type ProcessRow } from "./table.ts";

export const Member = Schema.Struct({ pid: Schema.Int, started: Schema.String });
export type Member = typeof Member.Type;

export interface Family {
  /** Who is alive. A descendant that leaves the group is followed only if one look saw it beside its parent. */
  readonly look: (table: ReadonlyArray<ProcessRow>) => ReadonlyArray<ProcessRow>;
  /** SIGTERM, then SIGKILL after the grace; resolves when nobody is left. A later call can shorten the grace. */
  readonly stop: (graceMs: number) => Promise<void>;
}

/** False when there is no such process, or none that this user may signal. */
const signal = (pid: number, name: NodeJS.Signals | 0): boolean => {
  try {
    return process.kill(pid, name);
  } catch (error) {
    if (!hasCode(error, "ESRCH") && !hasCode(error, "EPERM")) throw error;
    return false;
  }
};

/** Pass `group` only for a child of this very process: in an old record, the number may be someone else's by now. */
export const makeFamily = (origin: { readonly group: number } | { readonly known: ReadonlyArray<Member> }): Family => {
  let known = new Map(("known" in origin ? origin.known : []).map(({ pid, started }) => [pid, started]));
  let groups = new Set("group" in origin ? [origin.group] : []);

  const look: Family["look"] = (table) => {
    const members = new Map<number, string>();
    const liveGroups = new Set<number>();
    const belongs = (row: ProcessRow): boolean =>
      known.get(row.pid) === row.started ||
      members.has(row.parent) ||
      groups.has(row.group) ||
      liveGroups.has(row.group);
    for (let size = -1; size < members.size; ) {
      size = members.size;
      for (const row of table.filter(belongs)) {
        members.set(row.pid, row.started);
        liveGroups.add(row.group);
      }
    }
    known = members;
    // A table is not read at one instant: it misses a child whose parent forks and exits meanwhile.
    groups = new Set([...liveGroups, ...[...groups].filter((group) => signal(-group, 0))]);
    return table.filter(({ pid }) => members.has(pid));
  };

  const asked = new Set<number>();
  const stop: Family["stop"] = async (graceMs) => {
    const deadline = performance.now() + graceMs;
    for (let pause = 5; ; pause = Math.min(pause * 2, 100)) {
      const members = look(await liveProcesses());
      if (members.length === 0 && look(await liveProcesses()).length === 0) return;
      const overdue = performance.now() >= deadline;
      for (const { pid } of members) {
        if (overdue || !asked.has(pid)) signal(pid, overdue ? "SIGKILL" : "SIGTERM");
        asked.add(pid);
      }
      await delay(pause);
    }
  };

  return { look, stop };
};
