/** The ground truth: what clients were promised, what engines really did, and what the store really holds. */
import type { Change, Collection, Documents, Written } from "@runwarden/supervisor";

export interface Death {
  readonly how: string;
  /** The most watched time that may pass before it is flagged. */
  readonly boundMs: number;
  /** Only its runner can show it, so a fault there stops the count. */
  readonly needsRunner?: boolean;
  watchedMs: number;
}

export interface Issue {
  readonly title: string;
  readonly marker: string;
  readonly written: Written;
  readonly createdAt: number;
  readonly listedAt: number;
}

export interface Ledger {
  /** The store's records, in the order in which they were created. */
  readonly stored: <C extends Collection>(collection: C) => ReadonlyMap<string, Documents[C]>;
  readonly mirror: (change: Change) => void;
  /** Records that a client was told are stored. */
  readonly promised: Array<readonly [Collection, key: string]>;
  readonly issues: Array<Issue>;
  readonly written: Set<string>;
  readonly consumed: Map<string, number>;
  /** Each finished turn's status, by its outcome. */
  readonly turns: Map<string, string>;
  readonly tokens: Map<string, number>;
  /** The ending that each self-reporting run was told is stored. */
  readonly endings: Map<string, string>;
  readonly deaths: Map<string, Death>;
  /** When an agent's engine was last wedged, or a self-reporting run went silent. */
  readonly silentAt: Map<string, number>;
  /** When a runner's process was last lost, by crash, stop or takeover. */
  readonly lostAt: Map<string, number>;
  /** Until when a fault keeps a runner, or under "hub" everything, from being seen. */
  readonly hiddenUntil: Map<string, number>;
  /** Clients that have not finished. */
  busy: number;
}

export const makeLedger = (): Ledger => {
  const tables: { [C in Collection]?: Map<string, Documents[C]> } = {};
  const stored = <C extends Collection>(collection: C): Map<string, Documents[C]> => {
    const own: { [Own in C]?: Map<string, Documents[Own]> } = tables;
    own[collection] ??= new Map();
    return own[collection];
  };
  return {
    stored,
    mirror: (change) => {
      if (change.op === "delete") stored(change.collection).delete(change.key);
      else if (change.op !== "check") stored(change.collection).set(change.key, change.document);
    },
    promised: [],
    issues: [],
    written: new Set(),
    consumed: new Map(),
    turns: new Map(),
    tokens: new Map(),
    endings: new Map(),
    deaths: new Map(),
    silentAt: new Map(),
    lostAt: new Map(),
    hiddenUntil: new Map(),
    busy: 0,
  };
};

export const add = (counts: Map<string, number>, key: string, amount: number): number => {
  const sum = (counts.get(key) ?? 0) + amount;
  counts.set(key, sum);
  return sum;
};

type Run = Documents["runs"];

export const hiddenUntil = (ledger: Ledger, run: Run): number =>
  Math.max(ledger.hiddenUntil.get("hub") ?? 0, ledger.hiddenUntil.get(run.runner ?? "") ?? 0);

export const lostItsRunner = (ledger: Ledger, run: Run): boolean =>
  (ledger.lostAt.get(run.runner ?? "") ?? 0) >= run.createdAt;

export const mayHaveDied = (ledger: Ledger, run: Run): boolean =>
  (ledger.silentAt.get(run.agent ?? run.id) ?? 0) >= run.createdAt || lostItsRunner(ledger, run);
