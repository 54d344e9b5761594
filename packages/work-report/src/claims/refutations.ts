/** For each claim, when the evidence contradicts it, and what is true instead. Any fair reading excuses a claim. */
import { named } from "../agent-text.ts";
import type { Statement } from "./statements.ts";
import type { ClaimEvidence, Subject } from "./subjects.ts";

type Run = ClaimEvidence["runs"][number];
/** The correction, when the evidence about this subject contradicts the statement. */
export type Refutation = (subject: Subject, statement: Statement) => string | undefined;

const truthOf = ({ id, status, health, done }: Run): string => {
  const state = health === "ended" ? `ended with the status ${named(status)}` : `is open and ${health}`;
  return `Run ${named(id)} ${state}${done === "refuted" ? ", and the owner's check refuted its work" : ""}`;
};

/** An agent's started runs, or else its newest. One that is only queued says nothing of the work before it. */
const currentOf = (runs: ReadonlyArray<Run>): ReadonlyArray<Run> => {
  const started = runs.filter(({ health, status }) => health !== "ended" && status !== "queued");
  if (started.length > 0) return started;
  const ended = runs.filter(({ health }) => health === "ended");
  const newest = ended.reduce((at, { endedAt }) => Math.max(at, endedAt ?? 0), 0);
  return ended.length > 0 ? ended.filter(({ endedAt }) => (endedAt ?? newest) === newest) : runs;
};

const COMMON_WORDS = /^(?:that|this|with|from|have|been|task|work|done|finish\w*|complete\w*|test\w*)$/;

const tellingWords = (text: string): Array<string> =>
  (text.toLowerCase().match(/\p{L}{4,}/gu) ?? []).filter((word) => !COMMON_WORDS.test(word));

/** The current runs, and any earlier one whose id, or a word of whose title alone, the statement gives. */
const meantBy = ({ runs }: Subject, { sentence, predicate }: Statement): ReadonlyArray<Run> => {
  // "The run", among several agents, may be any of theirs.
  const current = new Set(runs.map(({ id, agent }) => agent ?? id)).size > 1 ? runs : currentOf(runs);
  const currentWords = current.flatMap(({ title }) => tellingWords(title ?? ""));
  const said = tellingWords(predicate).filter((word) => !currentWords.includes(word));
  const isRecalled = ({ id, title }: Run): boolean =>
    sentence.source.includes(id) || tellingWords(title ?? "").some((word) => said.includes(word));
  return [...current, ...runs.filter(isRecalled)];
};

/** A refutation that holds when it holds of every run that may be meant. */
const whenEach =
  (holds: (run: Run) => boolean, conclusion: string): Refutation =>
  (subject, statement) => {
    const runs = meantBy(subject, statement);
    return runs[0] && runs.every(holds) ? `${truthOf(runs[0])}: ${conclusion}.` : undefined;
  };

/** A run that loops is working, and needs a person: "stuck" is fair for it. */
const mayBeStuck = ({ health, needsYou }: Run): boolean =>
  health === "stalled" || health === "unknown" || (health === "working" && needsYou === true);

const SPEAKS_OF_WAITING = /wait|queue|approv|limit|behind|progress|moving/;
const IS_SO_NOW = /^(?:is|are) (?!dead)/;

export const notStalled: Refutation = ({ runs, isRun }, { predicate, later }) => {
  const run = runs.find(({ health }) => health !== "ended") ?? runs[0];
  if (!run) return undefined;

  const anotherMayBeMeant = runs.some(mayBeStuck);
  // "Stuck waiting" is fair for a run that waits.
  const meansItsWait = SPEAKS_OF_WAITING.test(predicate + later) && runs.some(({ health }) => health === "waiting");
  // A run that failed may well have stalled or died first.
  const endedBadly = run.health === "ended" && runs.some(({ status }) => status !== "completed");
  const meansItsPast = endedBadly && !(isRun && IS_SO_NOW.test(predicate));

  return anotherMayBeMeant || meansItsWait || meansItsPast ? undefined : `${truthOf(run)}: it is not stalled.`;
};

/** "Blocked" is fair for a run that waits, for one that ended on an obstacle, and for an agent that cannot work. */
export const notBlocked: Refutation = (subject, statement) => {
  const atWork = currentOf(subject.runs).every(({ health }) => health === "working");
  return atWork && subject.agents.every(({ canWork }) => canWork) ? notStalled(subject, statement) : undefined;
};

export const notCompleted = whenEach(({ status }) => status !== "completed", "it has not completed");

export const refuted = whenEach(({ done }) => done === "refuted", "it has not completed");

export const notVerified = whenEach(
  ({ done }) => done !== undefined && done !== "verified",
  "no check has verified its work",
);

/** "It failed" is in the past tense, so any run that ended badly excuses it. */
export const notFailed: Refutation = ({ runs }) => {
  const [run] = currentOf(runs);
  const allWell = runs.every((run) => (run.health === "ended" ? run.status === "completed" : !mayBeStuck(run)));
  return run && allWell ? `${truthOf(run)}: it has not failed.` : undefined;
};

export const notHealthy = whenEach(({ health }) => health === "stalled", "it is not making progress");

export const notAtWork: Refutation = (subject, statement) => {
  const isOver = subject.runs.every(({ health }) => health === "ended");
  const endedBadly = whenEach(({ status }) => status !== "completed", "it is not making progress");
  return (isOver ? endedBadly : notHealthy)(subject, statement);
};

export const notOffline: Refutation = ({ agents }) => {
  const [agent] = agents;
  if (!agent || agents.some(({ canWork }) => !canWork)) return undefined;
  return `Agent ${named(agent.name)} can take work: idle, or without a session, is not offline.`;
};

/** An issue's number must be one that a filing became. With no number, any filing backs the claim. */
export const notFiled = (issue: number | undefined, { filings, issues }: ClaimEvidence): string | undefined => {
  if (filings === 0 && !issues?.length) return "No filing is stored. File it now, or say that it is not filed.";
  if (issue === undefined || issues === undefined || issues.includes(issue)) return undefined;
  return `No stored filing became issue #${issue}. Give only a number that a tool showed.`;
};
