import { type Health, type RunRow, readNow, readRun, runHealth, type TimeInput } from "@runwarden/run-health/plain";
import { inertText, quoteIfAny } from "./agent-text.ts";
import { isStopping, type ReportOptions, reportOf } from "./describe-run.ts";
import type { Caveat, Done } from "./evidence.ts";
import type { DescribedRun } from "./run-words.ts";
import { isFiniteNumber } from "./time-words.ts";
import { outcomeInWords } from "./work-words.ts";

/** A run's facts, with what only its card shows. */
export interface CardRun extends DescribedRun {
  readonly id: string;
  /** Any word of the host's: no rule depends on it. */
  readonly kind?: string | null | undefined;
  readonly agent?: string | null | undefined;
  /** The run that delegated it, or that it retries or follows. */
  readonly parent?: string | null | undefined;
  /** The agent's latest words on what it is doing. */
  readonly progress?: string | null | undefined;
}

/** One shape for every kind of run, as plain JSON. `id`, `agent` and `parent` are keys, and are passed on unchanged. */
export interface Card {
  readonly id: string;
  readonly kind: string | null;
  readonly agent: string | null;
  readonly parent: string | null;
  /** Inert, without quotation marks. */
  readonly title: string | null;
  readonly status: string;
  readonly health: Health;
  readonly reason: string;
  readonly needsYou: boolean;
  /** A cancel was asked for and is not confirmed. */
  readonly stopping: boolean;
  /** A quotation. Null once the run has ended, so that a late line cannot make it look open. */
  readonly progress: string | null;
  /** How it ended, then the agent's own words as a quotation. Null until then. */
  readonly outcome: string | null;
  /** Whether the work was done. Null until the run has ended. */
  readonly done: Done | null;
  readonly caveats: ReadonlyArray<Caveat>;
  /** A quotation, while the run waits for a person. */
  readonly question: string | null;
  /** Null while the run is queued. */
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  /** What `describeRun` says. */
  readonly report: string;
}

/** A view of the run at `now`. Derive it on each read: a stored card could be stranded. */
export const runCard = (row: RunRow<CardRun>, time: TimeInput, options: ReportOptions = {}): Card => {
  const now = readNow(time);
  const run = readRun(row, now);
  const verdict = runHealth(run, now, options.policy);
  const ended = verdict.health === "ended";
  return {
    id: run.id,
    kind: inertText(run.kind ?? "", 64) || null,
    agent: run.agent || null,
    parent: run.parent || null,
    title: inertText(run.title ?? "", 200) || null,
    status: inertText(run.status ?? "", 40),
    health: verdict.health,
    reason: verdict.reason,
    needsYou: verdict.needsYou,
    stopping: isStopping(run),
    progress: ended ? null : quoteIfAny(run.progress, 200),
    outcome: ended ? outcomeInWords(run, 2_000) : null,
    done: ended ? (run.work?.done ?? "unverified") : null,
    caveats: ended ? (run.work?.caveats ?? []) : [],
    question: verdict.park?.forPerson ? quoteIfAny(run.waitingDetail, 2_000) : null,
    startedAt: run.status !== "queued" && isFiniteNumber(run.startedAt) ? run.startedAt : null,
    endedAt: ended && isFiniteNumber(run.endedAt) ? run.endedAt : null,
    report: reportOf(run, verdict, now, options),
  };
};
