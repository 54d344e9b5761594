import type { Health } from "@runwarden/run-health/plain";

export interface ClaimEvidence {
  readonly runs: ReadonlyArray<{
    readonly id: string;
    readonly agent?: string | null | undefined;
    readonly status: string;
    readonly health: Health;
  }>;
  readonly agents: ReadonlyArray<{ readonly name: string; readonly canWork: boolean }>;
  /** How many filings the lead has stored. */
  readonly filings: number;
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

/** Finds whole names only, longest first, so `api` is never seen in `api-v2`, `api.ts` or `src/api`. */
export const rosterFor = (text: string, { runs, agents }: ClaimEvidence): Roster => {
  const lower = text.toLowerCase();
  const keys = [...agents.map((agent) => agent.name), ...runs.flatMap((run) => [run.id, run.agent ?? ""])];
  const names = [...new Set(keys.map((key) => key.toLowerCase()))]
    .filter((name) => name.trim() && lower.includes(name))
    .sort((a, b) => b.length - a.length);
  const subjects = names.map((name): Subject => {
    const run = runs.find(({ id }) => id.toLowerCase() === name);
    const owner = run ? run.agent?.toLowerCase() : name;
    return {
      isRun: !!run,
      runs: run ? [run] : runs.filter(({ agent }) => agent?.toLowerCase() === name),
      agents: agents.filter((agent) => agent.name.toLowerCase() === owner),
    };
  });
  const any = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)";
  const mention = new RegExp(`(?<![\\p{L}\\d_./-])[@#]?(${any})(?![\\p{L}\\d_/]|[.-][\\p{L}\\d])`, "gu");
  return {
    mark: (words) => words.replaceAll("§", "").replace(mention, (_: string, name: string) => `§${names.indexOf(name)}`),
    read: (marked) => [...marked.matchAll(/§(\d+)/g)].flatMap((match) => subjects[Number(match[1])] ?? []),
  };
};
