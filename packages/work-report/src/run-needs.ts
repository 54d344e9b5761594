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

const actionFor = (run: MarkedRun, cause: NeedsYouCause, verdict: RunVerdict): Mark["action"] => {
  if (cause === "person") return verdict.park?.reason === "human" && run.answerable !== false ? "answer" : "dismiss";
  if (cause === "unreadable") return "dismiss";
  // A cancel that was already asked for, or that cannot reach the run, would change nothing.
  if (isStopping(run)) return run.agent ? "unstick" : "dismiss";
  return cause === "unreachable" && run.agent ? "unstick" : "cancel";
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

  const cause = verdict.needsYouBecause;
  if (cause) {
    const words = cause === "person" ? `waits for ${awaited(run)}` : NEEDS[cause];
    need(cause, EPISODES[cause](run, verdict), words, actionFor(run, cause, verdict));
  }
  if (isOpen(run.status) && (run.failedResumes ?? 0) >= MAX_FAILED_RESUMES) {
    need("resume_failed", [run.startedAt], "keeps failing to resume after a usage limit", "cancel");
  }
  if (run.outlived && run.inferred) {
    need("outlived", [run.endedAt], "was given up, but its engine still has it and takes no other work", "cancel");
  } else if (run.status === "interrupted" && run.inferred) {
    need("interrupted", [run.endedAt], "reported no ending and was closed as interrupted", "dismiss");
  }
  return needs;
};
