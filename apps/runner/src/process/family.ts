/**
 * A launched program and all that it started. A process belongs by its parent, by its process group, or, once it has
 * lost both as a daemon does, by the family's mark, which it inherited.
 *
 * `runwarden run` loads this module before its command starts, so it imports nothing heavy.
 */
import { setTimeout as delay } from "node:timers/promises";
import { backoffMs } from "@runwarden/delivery-resilience/plain";
import { hasMark } from "./mark.ts";
import { liveProcesses, type ProcessRow, startOrder } from "./table.ts";

export { makeProcessLook } from "./look.ts";
export { marked, newMark } from "./mark.ts";

type Table = ReadonlyArray<ProcessRow>;
export type Member = Pick<ProcessRow, "pid" | "started">;

export type FamilyOrigin =
  /** A child of this very process. With `detached`, it leads a process group of its own. */
  | { readonly child: number | undefined; readonly mark: string; readonly detached?: boolean }
  /** From an old record, where a bare number may be someone else's by now. */
  | { readonly known: ReadonlyArray<Member>; readonly marks: ReadonlyArray<string> };

export interface Family {
  /** The members in a table, by parent and group alone. It is cheap, and remembers those that it finds. */
  readonly look: (table: Table) => Table;
  /** Every live member, those included that only the mark gives away. */
  readonly members: () => Promise<Table>;
  /**
   * SIGTERM, then SIGKILL after the grace. Resolves once nobody is left, or with the names of those that cannot be
   * ended. A later call can shorten the grace.
   */
  readonly stop: (graceMs: number) => Promise<ReadonlyArray<string>>;
  /** As `stop`, but spares these members and whatever still descends from them. */
  readonly stopAllBut: (spared: ReadonlyArray<Member>, graceMs: number) => Promise<ReadonlyArray<string>>;
}

/** A process that outlasts SIGKILL for this long is stuck in the kernel. */
const killWithinMs = 5_000;

/** A process as an outcome names it. */
export const nameOf = ({ program, pid }: ProcessRow): string => `${program} (pid ${pid})`;

/** False when there is no such process, or none that this user may signal. */
const signal = (pid: number, name: NodeJS.Signals | 0): boolean => {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
};

const keyOf = ({ pid, started }: Member): string => `${pid} ${started}`;

/** The rows that `belongs` accepts, given those accepted so far, until no more join. */
const closure = (table: Table, belongs: (row: ProcessRow, found: Table) => boolean): Table => {
  let found: Table = [];
  for (;;) {
    const next = table.filter((row) => belongs(row, found));
    if (next.length === found.length) return found;
    found = next;
  }
};

const withDescendants = (table: Table, roots: ReadonlyArray<Member>): Table => {
  const keys = new Set(roots.map(keyOf));
  return closure(table, (row, found) => keys.has(keyOf(row)) || found.some(({ pid }) => pid === row.parent));
};

/** This process and its ancestors. None is ever a member, even of the family whose agent started this runner. */
const ownLineage = (table: Table): Table =>
  closure(table, (row, found) => row.pid === process.pid || found.some(({ parent }) => parent === row.pid));

/** An orphan is adopted by a process older than its family, so no other process's environment needs to be read. */
const possibleOrphans = (table: Table, founders: ReadonlyArray<Member>): Table => {
  const founded = Math.min(...founders.map(({ started }) => startOrder(started)));
  const younger = new Set(table.filter(({ started }) => startOrder(started) > founded).map(({ pid }) => pid));
  return table.filter(({ started, parent }) => startOrder(started) >= founded && !younger.has(parent));
};

const endAll = async (find: () => Promise<Table>, deadline: () => number): Promise<ReadonlyArray<string>> => {
  const asked = new Set<string>();
  for (let looks = 1; ; looks++) {
    const alive = await find();
    // One empty look can be wrong, so it takes two.
    if (alive.length === 0 && (await find()).length === 0) return [];
    const overdueMs = performance.now() - deadline();
    if (overdueMs < 0) {
      for (const member of alive.filter((member) => !asked.has(keyOf(member)))) {
        signal(member.pid, "SIGTERM");
        asked.add(keyOf(member));
      }
    } else if (alive.length > 0) {
      const killed = alive.filter(({ pid }) => signal(pid, "SIGKILL"));
      if (killed.length === 0 || overdueMs > killWithinMs) {
        const left = await find();
        const tried = new Set(alive.map(keyOf));
        if (left.length > 0 && left.every((member) => tried.has(keyOf(member)))) return left.map(nameOf);
      }
    }
    await delay(backoffMs(looks, { firstMs: 5, longestMs: 100 }));
  }
};

/** Follows the processes of one launch. It signals no process before `stop` or `stopAllBut` is called. */
export const makeFamily = (origin: FamilyOrigin): Family => {
  const recorded = "known" in origin;
  const child = recorded ? undefined : origin.child;
  const marks = recorded ? origin.marks : [origin.mark];
  let known = new Set(recorded ? origin.known.map(keyOf) : []);
  let groups = new Set(!recorded && origin.detached && child !== undefined ? [child] : []);
  let deadline = Number.POSITIVE_INFINITY;

  const look: Family["look"] = (table) => {
    const lineage = ownLineage(table);
    // A child that is not detached shares its group with this process, and with the rest of the user's pipeline.
    const sharedGroups = new Set(lineage.map(({ group }) => group));
    const isKin = (row: ProcessRow, member: ProcessRow): boolean =>
      row.parent === member.pid || (row.group === member.group && !sharedGroups.has(row.group));
    const found = closure(
      table.filter((row) => !lineage.includes(row)),
      (row, members) =>
        known.has(keyOf(row)) ||
        (row.pid === child && row.parent === process.pid) ||
        groups.has(row.group) ||
        members.some((member) => isKin(row, member)),
    );
    known = new Set(found.map(keyOf));
    // A table is not read at one instant: it misses a child whose parent forks and exits meanwhile.
    const stillInUse = [...groups].filter((group) => signal(-group, 0));
    groups = new Set([...found.map(({ group }) => group), ...stillInUse].filter((group) => !sharedGroups.has(group)));
    return found;
  };

  const members: Family["members"] = async () => {
    const table = await liveProcesses();
    const founders = recorded ? origin.known : table.filter(({ pid }) => pid === process.pid);
    const orphans: Array<ProcessRow> = [];
    for (const row of possibleOrphans(table, founders)) {
      if (!known.has(keyOf(row)) && (await hasMark(row.pid, marks))) orphans.push(row);
    }
    for (const row of orphans) known.add(keyOf(row));
    return look(table);
  };

  return {
    look,
    members,
    stop: (graceMs) => {
      deadline = Math.min(deadline, performance.now() + graceMs);
      return endAll(members, () => deadline);
    },
    stopAllBut: (spared, graceMs) => {
      const until = performance.now() + graceMs;
      const others = async (): Promise<Table> => {
        const all = await members();
        const kept = withDescendants(all, spared);
        return all.filter((member) => !kept.includes(member));
      };
      return endAll(others, () => until);
    },
  };
};
