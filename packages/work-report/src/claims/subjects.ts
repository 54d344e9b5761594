/** The runs and agents that a draft speaks of. */
import type { Health } from "@runwarden/run-health/plain";
import type { Done } from "../evidence.ts";

/** What is true, to hold a draft against. A `Card` serves as a run. */
export interface ClaimEvidence {
  readonly runs: ReadonlyArray<{
    readonly id: string;
    readonly agent?: string | null | undefined;
    readonly status: string;
    readonly health: Health;
    /** Tells which of an agent's runs is the newest. Without it, any of them may be meant. */
    readonly endedAt?: number | null | undefined;
    /** Tells when a draft speaks of an earlier run's work. */
    readonly title?: string | null | undefined;
    readonly needsYou?: boolean | undefined;
    readonly done?: Done | null | undefined;
  }>;
  readonly agents: ReadonlyArray<{ readonly name: string; readonly canWork: boolean }>;
  /** How many filings the lead has stored. */
  readonly filings: number;
  /** The numbers of the issues that its filings became, however long ago. */
  readonly issues?: ReadonlyArray<number> | undefined;
}

/** What a claim can be about: a run, an agent, or everything. */
export interface Subject extends Pick<ClaimEvidence, "runs" | "agents"> {
  /** Set when the subject is one run, named by its id. */
  readonly isRun?: boolean;
}

export interface Roster {
  /** Replaces each id and name by `§` and a number. */
  mark(words: string): string;
  /** The subjects of the numbers in a marked text. */
  read(marked: string): Array<Subject>;
}

/** How a run's id or an agent's name stands in a marked text. */
export const NAME = /§\d+/;

const NOT_AFTER_PART_OF_A_NAME = String.raw`(?<![\p{L}\d_./-])`;
const NOT_BEFORE_PART_OF_A_NAME = String.raw`(?![\p{L}\d_/]|[.-][\p{L}\d])`;
const NOTHING = "(?!)";

const escaped = (name: string): string => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The ids and names that occur in the text, in lower case and longest first. */
const namesIn = (text: string, { runs, agents }: ClaimEvidence): Array<string> => {
  const lower = text.toLowerCase();
  const known = [...agents.map((agent) => agent.name), ...runs.flatMap((run) => [run.id, run.agent ?? ""])];
  return [...new Set(known.map((name) => name.toLowerCase()))]
    .filter((name) => name.trim() !== "" && lower.includes(name))
    .sort((a, b) => b.length - a.length);
};

/** A run with its agent, or else an agent with its runs. */
const subjectCalled = (name: string, { runs, agents }: ClaimEvidence): Subject => {
  const agentsCalled = (wanted: string | undefined) => agents.filter((agent) => agent.name.toLowerCase() === wanted);
  const run = runs.find(({ id }) => id.toLowerCase() === name);
  if (run) return { isRun: true, runs: [run], agents: agentsCalled(run.agent?.toLowerCase()) };
  return { isRun: false, runs: runs.filter(({ agent }) => agent?.toLowerCase() === name), agents: agentsCalled(name) };
};

/** Finds whole names only, so `api` is never seen in `api-v2`, `api.ts` or `src/api`. */
export const rosterFor = (text: string, evidence: ClaimEvidence): Roster => {
  const names = namesIn(text, evidence);
  const subjects = names.map((name) => subjectCalled(name, evidence));
  const anyName = names.map(escaped).join("|") || NOTHING;
  const mention = new RegExp(`${NOT_AFTER_PART_OF_A_NAME}[@#]?(${anyName})${NOT_BEFORE_PART_OF_A_NAME}`, "gu");
  return {
    mark: (words) => words.replaceAll("§", "").replace(mention, (_: string, name: string) => `§${names.indexOf(name)}`),
    read: (marked) => [...marked.matchAll(/§(\d+)/g)].flatMap(([, number]) => subjects[Number(number)] ?? []),
  };
};
