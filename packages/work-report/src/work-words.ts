/** How a run ended and whether its work was done, in words. */
import type { RunFacts } from "@runwarden/run-health/plain";
import { inertText, quoteIfAny } from "./agent-text.ts";
import type { Caveat, CheckEvidence, WorkSummary } from "./evidence.ts";

export interface WorkedRun extends RunFacts {
  /** What `workSummary` gave when the run ended. Without it the work is unverified. */
  readonly work?: WorkSummary | null | undefined;
}

const CHECK_ENDINGS: Record<NonNullable<CheckEvidence["ended"]>, string> = {
  passed: "passed",
  failed: "failed",
  timed_out: "timed out",
  could_not_run: "could not run",
  stopped: "was cut short",
};

/** Each follows "It". */
const CAVEATS: Record<Caveat, string> = {
  no_changes: "changed nothing",
  uncommitted: "left work uncommitted",
  no_tool_used: "used no tool",
  denied_tools: "was denied a tool",
  left_running: "left a process running",
  empty_answer: "gave no answer",
  ends_with_question: "ended with a question",
  delegations_open: "left delegated work open",
  shared_folder: "shared its folder with another run",
};

const checkInWords = (check: WorkSummary["check"]): string => {
  if (!check?.ended) return "";
  const command = inertText(check.command ?? "", 80).replace(/[`“”]/g, "'");
  return `${command ? `\`${command}\`` : "the check"} ${CHECK_ENDINGS[check.ended]}`;
};

/** A run that did not complete is no success whatever its check said, and needs no "not verified". */
const verdictInWords = ({ status, work }: WorkedRun): string => {
  const check = checkInWords(work?.check);
  const because = check && `: ${check}`;
  if (work?.done === "refuted") return `, refuted${because}`;
  if (status !== "completed") return work?.done === "verified" && check ? `, although ${check}` : because;
  return `, ${work?.done === "verified" ? "verified" : "not verified"}${because}`;
};

const counted = (count: number | undefined, noun: string): string =>
  count ? `${count} ${noun}${count === 1 ? "" : "s"}` : "";

const changesInWords = ({ commits, files }: WorkSummary): string =>
  [counted(commits, "commit"), counted(files, "file")].filter(Boolean).join(", ");

const caveatsInWords = ({ caveats }: WorkSummary): string => {
  const phrases = caveats.map((caveat) => CAVEATS[caveat]).filter(Boolean);
  const last = phrases.pop();
  return last ? `It ${[...phrases, phrases.length > 0 ? `and ${last}` : last].join(", ")}` : "";
};

/** With one of these, the outcome holds the runner's words, which must not be put in the agent's mouth. */
const NOTED_IN_OUTCOME: ReadonlyArray<Caveat> = ["empty_answer", "denied_tools", "left_running"];

const isAgentsWord = ({ status, work }: WorkedRun): boolean =>
  status === "completed" && !work?.caveats.some((caveat) => NOTED_IN_OUTCOME.includes(caveat));

/** How a closed run ended. Our verdict comes first, so that the agent's words cannot pass for it, and is said once. */
export const outcomeInWords = (run: WorkedRun, max: number): string => {
  const ending = `${run.status}`.replace(/^./, (first) => first.toUpperCase());
  const inferred = run.inferred ? " (inferred: the run reported no ending)" : "";
  const facts = run.work ? [changesInWords(run.work), caveatsInWords(run.work)].filter(Boolean) : [];
  const ours = [`${ending}${inferred}${verdictInWords(run)}`, ...facts].join(". ");
  const repeats = run.outcome?.toLowerCase().replace(/[\s.!]/g, "") === run.status;
  const outcome = repeats ? null : quoteIfAny(run.outcome, max);
  if (!outcome) return ours;
  if (isAgentsWord(run)) return `${ours}. It said: ${outcome}`;
  return facts.length > 0 || run.work?.check ? `${ours}. Outcome: ${outcome}` : `${ours}: ${outcome}`;
};
