/** Was it done? What was seen of a run's work, and the verdict on it. The agent's word for it is no evidence. */
import { cleanText } from "./agent-text.ts";

/** The most that evidence holds. Longer lists are cut, and the rest is counted. */
export const evidenceLimits = {
  commits: 100,
  files: 500,
  names: 20,
  lineCharacters: 400,
  outputCharacters: 8_000,
} as const;

export const checkEndings = ["passed", "failed", "timed_out", "could_not_run", "stopped"] as const;

/** The owner's check, as it last ran. */
export interface CheckEvidence {
  readonly command?: string;
  /**
   * `passed`: after the agent's last turn. `failed`: and the agent has had its tries. `stopped`: the run was cut short
   * before either was known.
   */
  readonly ended?: (typeof checkEndings)[number];
  readonly exitCode?: number;
  /** The end of what it printed, or why it could not run. */
  readonly output?: string;
  /** How many times it was run. */
  readonly tries?: number;
}

export interface ChangedFile {
  /** From the root of the repository. */
  readonly path: string;
  /** Lines. Both are absent for a binary file, and for one that was not read. */
  readonly added?: number;
  readonly removed?: number;
}

/** An absent field is not known, and gives no caveat. */
export interface Evidence {
  /** Whether git could say what changed in the work folder. */
  readonly folderRead?: boolean;
  readonly whyNotRead?: string;
  /** Absent in a repository that has no commit. */
  readonly headBefore?: string;
  readonly headAfter?: string;
  /** Newest first. */
  readonly commits?: ReadonlyArray<{ readonly id: string; readonly subject: string }>;
  readonly moreCommits?: number;
  /** Committed or not, and apart from changes that were there before the run. */
  readonly files?: ReadonlyArray<ChangedFile>;
  readonly moreFiles?: number;
  /** How many of the changed files differ from the last commit. */
  readonly uncommitted?: number;
  /** Absent when the engine does not report its tools. */
  readonly toolCalls?: number;
  readonly commandsRun?: number;
  readonly commandsFailed?: number;
  readonly deniedTools?: ReadonlyArray<string>;
  /** Background commands and other processes that outlived the run. */
  readonly leftRunning?: ReadonlyArray<string>;
  /** Another run worked in the same folder meanwhile, so the changes may not be this run's. */
  readonly sharedFolder?: boolean;
  readonly check?: CheckEvidence;
  /** The hub adds these two. */
  readonly answer?: string;
  readonly delegationsOpen?: number;
}

export const doneVerdicts = ["verified", "refuted", "unverified"] as const;
export type Done = (typeof doneVerdicts)[number];

export const workCaveats = [
  "no_changes",
  "uncommitted",
  "no_tool_used",
  "denied_tools",
  "left_running",
  "empty_answer",
  "ends_with_question",
  "delegations_open",
  "shared_folder",
] as const;
export type Caveat = (typeof workCaveats)[number];

export interface WorkVerdict {
  readonly done: Done;
  /** Facts that a reader should know. They change no status. */
  readonly caveats: ReadonlyArray<Caveat>;
}

/** The verdict with the little that a report says besides. It is small enough to keep on a run. */
export interface WorkSummary extends WorkVerdict {
  readonly commits?: number;
  readonly files?: number;
  readonly check?: Pick<CheckEvidence, "command" | "ended">;
}

const LIST_ITEM = /^(?:[-*•]|\(?(?:\d+|[a-z])[.)])\s/i;
const QUESTION_AT_END = /[?？؟][*_)"'”]{0,4}$/;

/** A question counts also when only a list of options follows it. */
const endsWithQuestion = (answer: string): boolean => {
  const lines = answer
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const lastProse = lines.findLast((line) => !LIST_ITEM.test(line));
  return [lines.at(-1), lastProse].some((line) => QUESTION_AT_END.test(line ?? ""));
};

const APPLIES: Record<Caveat, (evidence: Evidence) => boolean> = {
  no_changes: ({ folderRead, files, commits }) => folderRead !== false && files?.length === 0 && !commits?.length,
  uncommitted: ({ uncommitted }) => Boolean(uncommitted),
  no_tool_used: ({ toolCalls }) => toolCalls === 0,
  denied_tools: ({ deniedTools }) => Boolean(deniedTools?.length),
  left_running: ({ leftRunning }) => Boolean(leftRunning?.length),
  empty_answer: ({ answer }) => answer?.trim() === "",
  ends_with_question: ({ answer }) => endsWithQuestion(answer ?? ""),
  delegations_open: ({ delegationsOpen }) => Boolean(delegationsOpen),
  shared_folder: ({ sharedFolder }) => Boolean(sharedFolder),
};

const doneBy = ({ ended, exitCode }: CheckEvidence): Done => {
  if (ended === "passed" && !exitCode) return "verified";
  return ended === "failed" ? "refuted" : "unverified";
};

/**
 * Only the owner's check verifies or refutes.
 *
 * ```ts
 * workVerdict({ files: [], answer: "Which file?" }); // unverified, with no_changes and ends_with_question
 * ```
 */
export const workVerdict = (evidence: Evidence): WorkVerdict => ({
  done: doneBy(evidence.check ?? {}),
  caveats: workCaveats.filter((caveat) => APPLIES[caveat](evidence)),
});

/** What to keep on a run, and pass as its `work` to `describeRun` and `runCard`. */
export const workSummary = (evidence: Evidence): WorkSummary => {
  const { commits, moreCommits = 0, files, moreFiles = 0, check } = evidence;
  return {
    ...workVerdict(evidence),
    ...(commits && { commits: commits.length + moreCommits }),
    ...(files && { files: files.length + moreFiles }),
    ...(check?.ended && { check: { command: cleanText(check.command ?? "", 80), ended: check.ended } }),
  };
};
