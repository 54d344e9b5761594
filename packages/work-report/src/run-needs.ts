import { isOpen, type NeedsYouCause, type RunPolicy, type RunVerdict, runHealth } from "@runwarden/run-health/plain";
import { named, quoteIfAny } from "./agent-text.ts";
import type { CardRun } from "./card.ts";
import { isStopping } from "./describe-run.ts";
import { because, type Mark, type Need, sentence } from "./marks.ts";
import { awaited, loopKey, needInWords } from "./run-words.ts";

export interface MarkedRun extends CardRun {
  /** Attempts in a row to resume it after a usage limit that met the limit again. */
  readonly failedResumes?: number | null | undefined;
  /** False when its question can be answered only where it was asked. */
  readonly answerable?: boolean | null | undefined;
  /** It showed life after an inferred ending that can no longer be taken back. */
  readonly outlived?: boolean | null | undefined;
  /** False when it does not hold its agent's claim, so that `unstick` would do nothing to it. */
  readonly claimed?: boolean | null | undefined;
  /** It was waiting in a backup that has been restored, and starts only on a person's word. */
  readonly held?: boolean | null | undefined;
  /** It ended badly, and neither a lead nor a person has been told. */
  readonly unheard?: boolean | null | undefined;
  /** A person ended it, and needs no telling. */
  readonly released?: boolean | null | undefined;
  /** An order that its runner would not carry out. */
  readonly refused?: { readonly order: "allow" | "deny" | "cancel"; readonly why: string; readonly at: number } | null;
}

const MAX_FAILED_RESUMES = 3;

type Episode = (run: MarkedRun, verdict: RunVerdict) => ReadonlyArray<unknown>;

const lastWork: Episode = (run) => [run.startedAt, run.lastProgressAt, run.lastActivityAt];
const thisPark: Episode = (run) => [run.waitingReason, run.waitingSince ?? run.lastProgressAt];

/** Each is made of stamps that a heartbeat does not move, unless that heartbeat ends the cause. */
const EPISODES: Record<NeedsYouCause, Episode> = {
  stalled: (run, verdict) =>
    verdict.reason === "silent" && !run.streams && !run.operations?.length ? [verdict.aliveAt] : lastWork(run, verdict),
  unreadable: (run) => [run.status],
  unreachable: lastWork,
  person: (run, verdict) => [...thisPark(run, verdict), run.waitingIds?.at(-1), run.waitingDetail],
  cancel_unconfirmed: (run) => [run.cancelRequestedAt],
  distant_deadline: thisPark,
  long_park: thisPark,
  long_queue: (run) => [run.startedAt],
  repeating: (run, verdict) => [loopKey(verdict), run.lastProgressAt],
  long_quiet: lastWork,
};

const canBeAnswered = (run: MarkedRun, verdict: RunVerdict): boolean =>
  verdict.park?.reason === "human" && run.answerable !== false && run.refused?.order !== "deny";

/** Only an action that settles the mark is offered. Where none would, a person can still say that they have seen it. */
const actionFor = (run: MarkedRun, cause: NeedsYouCause, verdict: RunVerdict): Mark["action"] => {
  if (cause === "person") return canBeAnswered(run, verdict) ? "answer" : "dismiss";
  if (cause === "unreadable") return "dismiss";
  const canUnstick = Boolean(run.agent) && run.claimed !== false;
  // A cancel that was already asked for, or that cannot reach the run, would change nothing.
  if (isStopping(run)) return canUnstick ? "unstick" : "dismiss";
  return cause === "unreachable" && canUnstick ? "unstick" : "cancel";
};

/** What a rule finds. Its words follow the run's name. */
interface Finding extends Pick<Need, "cause" | "episode" | "action"> {
  readonly words: string;
}

type Rule = (run: MarkedRun, verdict: RunVerdict) => Finding | null;

/** A refused answer asks the question anew. */
const waitsForPerson: Rule = (run, verdict) => {
  if (verdict.needsYouBecause !== "person") return null;
  const finding: Finding = {
    cause: "person",
    episode: EPISODES.person(run, verdict),
    words: `waits for ${awaited(run)}`,
    action: actionFor(run, "person", verdict),
  };
  const { refused } = run;
  if (!refused || refused.order === "cancel") return run.held ? null : finding;
  const words = `${finding.words}. The answer ${refused.order} was refused${because(refused.why)}`;
  return { ...finding, episode: [...finding.episode, refused.at], words };
};

/** A held run waits on purpose, and has its own mark. */
const isUnhealthy: Rule = (run, verdict) => {
  const cause = verdict.needsYouBecause;
  if (cause === null || cause === "person" || run.held) return null;
  const episode = EPISODES[cause](run, verdict);
  return { cause, episode, words: needInWords(verdict), action: actionFor(run, cause, verdict) };
};

const cancelWasRefused: Rule = ({ status, refused }) => {
  if (!isOpen(status) || refused?.order !== "cancel") return null;
  const words = `goes on, as its runner refused the cancel${because(refused.why)}`;
  return { cause: "cancel_refused", episode: [refused.at], words, action: "dismiss" };
};

const wasRestored: Rule = ({ held }) => {
  if (!held) return null;
  const words = "was waiting in the restored backup, and may have run since. Retry it, or cancel it";
  return { cause: "restored", episode: [], words, action: "retry" };
};

const cancelUnlessAsked = (run: MarkedRun): Mark["action"] => (run.cancelRequestedAt ? "dismiss" : "cancel");

const failsToResume: Rule = (run) => {
  if (!isOpen(run.status) || (run.failedResumes ?? 0) < MAX_FAILED_RESUMES) return null;
  const words = "keeps failing to resume after a usage limit";
  return { cause: "resume_failed", episode: [run.startedAt], words, action: cancelUnlessAsked(run) };
};

/** An ending has one mark at most. */
const endedBadly: Rule = (run) => {
  const episode = [run.endedAt];
  if (run.outlived && run.inferred) {
    const words = "was given up, but its engine still has it and takes no other work";
    return { cause: "outlived", episode, words, action: cancelUnlessAsked(run) };
  }
  if (run.status === "interrupted" && run.inferred && !run.released) {
    const words = "reported no ending and was closed as interrupted";
    return { cause: "interrupted", episode, words, action: "dismiss" };
  }
  if (!run.unheard) return null;
  if (run.status !== "failed" && run.recoveries?.includes("stop")) {
    return { cause: "stopped", episode, words: "was stopped, as recovery did not get it going", action: "dismiss" };
  }
  if (run.status === "completed") {
    return {
      cause: "only_asked",
      episode,
      words: `used no tool, and ended with a question${because(run.outcome)}`,
      action: "dismiss",
    };
  }
  const ending = run.status === "failed" ? "failed" : "was interrupted";
  return { cause: run.status, episode, words: `${ending}${because(run.outcome)}`, action: "dismiss" };
};

const RULES = [waitsForPerson, isUnhealthy, cancelWasRefused, wasRestored, failsToResume, endedBadly];

export const needOf = (run: MarkedRun, { cause, episode, words, action }: Finding): Need => {
  const title = quoteIfAny(run.title, 80);
  const titleSentence = title ? ` ${sentence(`Its title is ${title}`)}` : "";
  const message = `${sentence(`Run ${named(run.id)} ${words}`)}${titleSentence}`;
  return { subject: { kind: "run", id: run.id }, agent: run.agent || null, cause, episode, message, action };
};

/** What one run needs a person for: every rule that finds something. */
export const runNeeds = (run: MarkedRun, now: number, policy: Partial<RunPolicy> | undefined): Array<Need> => {
  const verdict = runHealth(run, now, policy);
  return RULES.map((rule) => rule(run, verdict))
    .filter((finding) => finding !== null)
    .map((finding) => needOf(run, finding));
};
