/** The ground truth: what clients were promised, what engines really did, and what the store really holds. */
import type { Change, Collection, Documents, Written } from "@runwarden/supervisor";
import { minute } from "./cast.ts";
import { runnerOf, type StoredRun } from "./stored-run.ts";

export interface Death {
  readonly how: string;
  /** The most watched time that may pass before it is flagged. */
  readonly boundMs: number;
  /** Only its runner can show it, so a fault there stops the count. */
  readonly needsRunner?: boolean;
  watchedMs: number;
}

/** A time in which a runner's name had no process that could go on with its runs. */
export interface Outage {
  readonly runner: string;
  /** Infinity until one process has the name again, and no other is about to take it. */
  until: number;
  readonly from: number;
  /** Another machine took the name, so what the first one's spool knew may never be told. */
  takeover: boolean;
}

/** The owner's answers to one question. */
export interface Answers {
  acknowledged?: "allow" | "deny";
  /** Given in a call that no hub replied to, so it may be stored at any time. */
  readonly unreplied: Set<"allow" | "deny">;
  taken?: "allow" | "deny";
  underWay: boolean;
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
  /** How many heartbeats each self-reporting run was told are stored. */
  readonly heartbeats: Map<string, number>;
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
  /** When an agent's engine last went round a loop. */
  readonly loopedAt: Map<string, number>;
  /** The steps of recovery that were stored, each with its run and episode. */
  readonly steps: Set<string>;
  /** By agent, its newest turn, while no other has begun. */
  readonly restsAfter: Map<string, string>;
  /** The turns after which the owner's check passed. */
  readonly checked: Set<string>;
  /** When a runner last began to stop, which it may tell its hub before its outage begins. */
  readonly stoppedAt: Map<string, number>;
  readonly outages: Array<Outage>;
  /** By question. */
  readonly answers: Map<string, Answers>;
  /** Agents that the owner has tried to remove, which forgets their usage and their lead. */
  readonly removed: Set<string>;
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
    heartbeats: new Map(),
    issues: [],
    written: new Set(),
    consumed: new Map(),
    turns: new Map(),
    tokens: new Map(),
    endings: new Map(),
    deaths: new Map(),
    silentAt: new Map(),
    loopedAt: new Map(),
    steps: new Set(),
    restsAfter: new Map(),
    checked: new Set(),
    stoppedAt: new Map(),
    outages: [],
    answers: new Map(),
    removed: new Set(),
    hiddenUntil: new Map(),
    busy: 0,
  };
};

export const add = (counts: Map<string, number>, key: string, amount: number): number => {
  const sum = (counts.get(key) ?? 0) + amount;
  counts.set(key, sum);
  return sum;
};

export const answersTo = (ledger: Ledger, question: string): Answers => {
  const answers = ledger.answers.get(question) ?? { unreplied: new Set(), underWay: false };
  ledger.answers.set(question, answers);
  return answers;
};

/** How long a hub and a runner may take to find each other again, and to catch up. */
export const recoveryMs = 2 * minute;

export const hiddenUntil = (ledger: Ledger, run: StoredRun): number =>
  Math.max(ledger.hiddenUntil.get("hub") ?? 0, ledger.hiddenUntil.get(runnerOf(run) ?? "") ?? 0);

export const outagesOf = (ledger: Ledger, runner: string | undefined): ReadonlyArray<Outage> =>
  ledger.outages.filter((outage) => outage.runner === runner);

/** Those that began before the run ended, and were not over when it started, or if it never did, when it was queued. */
export const outagesDuring = (ledger: Ledger, run: StoredRun): ReadonlyArray<Outage> => {
  const { startedAt, endedAt } = run.facts;
  return outagesOf(ledger, runnerOf(run)).filter(
    ({ from, until }) => from <= (endedAt ?? Number.POSITIVE_INFINITY) && until >= (startedAt ?? run.createdAt),
  );
};

/** Its engine or its reporter went silent, or its runner is lost and has not yet had the time to say so. */
export const mayBeDead = (ledger: Ledger, run: StoredRun, now: number): boolean => {
  if ((ledger.silentAt.get(run.agent ?? run.id) ?? 0) >= run.createdAt) return true;
  return outagesDuring(ledger, run).some(({ until }) => now < Math.max(until, hiddenUntil(ledger, run)) + recoveryMs);
};
