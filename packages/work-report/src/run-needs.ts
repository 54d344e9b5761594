import { isOpen, type NeedsYouCause, type RunPolicy, type RunVerdict, runHealth } from "@runwarden/run-health/plain";
import { named, quoteIfAny } from "./agent-text.ts";
import type { CardRun } from "./card.ts";
import { isStopping } from "./describe-run.ts";
import type { Mark, Need } from "./marks.ts";
import { awaited, NEEDS } from "./run-words.ts";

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
  repeating: (run) => [run.fingerprint, run.lastProgressAt],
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

const because = (why: string | null | undefined): string => {
  const quoted = quoteIfAny(why, 300);
  return quoted ? `: ${quoted}` : "";
};

/** What one run needs a person for. */
export const runNeeds = (run: MarkedRun, now: number, policy: Partial<RunPolicy> | undefined): Array<Need> => {
  const verdict = runHealth(run, now, policy);
  const needs: Array<Need> = [];
  const need = (cause: string, episode: Need["episode"], words: string, action: Mark["action"]): void => {
    const title = quoteIfAny(run.title, 80);
    needs.push({
      subject: { kind: "run", id: run.id },
      agent: run.agent || null,
      cause,
      episode,
      message: `Run ${named(run.id)} ${words}.${title ? ` Its title is ${title}.` : ""}`,
      action,
    });
  };

  const { refused } = run;
  const cause = verdict.needsYouBecause;
  if (cause === "person" && refused && refused.order !== "cancel") {
    const words = `waits for ${awaited(run)}. The answer ${refused.order} was refused${because(refused.why)}`;
    need(cause, [...EPISODES[cause](run, verdict), refused.at], words, actionFor(run, cause, verdict));
  } else if (cause && !run.held) {
    const words = cause === "person" ? `waits for ${awaited(run)}` : NEEDS[cause];
    need(cause, EPISODES[cause](run, verdict), words, actionFor(run, cause, verdict));
  }
  if (refused?.order === "cancel" && isOpen(run.status)) {
    need("cancel_refused", [refused.at], `goes on, as its runner refused the cancel${because(refused.why)}`, "dismiss");
  }
  if (run.held) {
    need("restored", [], "was waiting in the restored backup, and may have run since. Retry it, or cancel it", "retry");
  }
  const cancelOnce = run.cancelRequestedAt ? "dismiss" : "cancel";
  if (isOpen(run.status) && (run.failedResumes ?? 0) >= MAX_FAILED_RESUMES) {
    need("resume_failed", [run.startedAt], "keeps failing to resume after a usage limit", cancelOnce);
  }
  if (run.outlived && run.inferred) {
    need("outlived", [run.endedAt], "was given up, but its engine still has it and takes no other work", cancelOnce);
  } else if (run.status === "interrupted" && run.inferred && !run.released) {
    need("interrupted", [run.endedAt], "reported no ending and was closed as interrupted", "dismiss");
  } else if (run.unheard) {
    const words = run.status === "failed" ? "failed" : "was interrupted";
    need(run.status, [run.endedAt], `${words}${because(run.outcome)}`, "dismiss");
  }
  return needs;
};
