import type { HealthReason, NeedsYouCause, RunFacts, RunVerdict } from "@runwarden/run-health/plain";
import { named, quote, quoteIfAny } from "./agent-text.ts";
import { duration, isFiniteNumber, type TimeInWords } from "./time-words.ts";
import { outcomeInWords, type WorkedRun } from "./work-words.ts";

/** Run facts, with what a report says about the run besides. */
export interface DescribedRun extends WorkedRun {
  readonly id?: string | null | undefined;
  readonly title?: string | null | undefined;
  readonly maxInstructions?: number | null | undefined;
  /** 1 is next. */
  readonly queuePosition?: number | null | undefined;
}

/** A verdict, and what is needed to put it into words. */
export interface ReportInput {
  readonly run: DescribedRun;
  readonly verdict: RunVerdict;
  readonly now: number;
  readonly when: TimeInWords;
}

const WAITS = new Map([
  ["human", "a person's answer"],
  ["engine_auth", "a person to sign in"],
  ["engine_limit", "a usage limit to reset"],
  ["platform_interrupt", "a platform interruption to pass"],
  ["peer", "another run"],
  ["lead", "its lead's answer"],
]);

/** What a parked run waits for, with the question or the awaited run. It holds no age, so it stays the same. */
export const awaited = (run: RunFacts): string => {
  const reason = run.waitingReason?.trim() ?? "";
  const what = reason === "peer" && run.waitingPeer ? `run ${named(run.waitingPeer)}` : WAITS.get(reason);
  const detail = quoteIfAny(run.waitingDetail, 200);
  return `${what ?? quote(reason, 64)}${detail ? ` (${detail})` : ""}`;
};

/** An operation by what it is: its command or path, or else its tool. */
export const operationInWords = ({ name, detail }: { readonly name: string; readonly detail?: string }): string =>
  quote(detail ?? name, 120);

const isHash = (text: string): boolean => /^[0-9a-f]{6,}$/.test(text);

/** What was repeated and how often, to follow "it has" or "you have". A host's own fingerprint may be readable. */
export const loopInWords = ({ actions, times }: NonNullable<RunVerdict["loop"]>): string => {
  const names = actions.map(({ label, fingerprint }) => label ?? (isHash(fingerprint) ? null : fingerprint));
  const unnamed = actions.length > 1 ? `a cycle of ${actions.length} actions` : "one action";
  const isNamed = names.length > 0 && names.every((name) => name !== null);
  const what = isNamed ? names.map((name) => quote(name, 80)).join(", then ") : unnamed;
  return `repeated ${what} ${times} times in a row`;
};

/** The same for every turn of one cycle, wherever in it the agent is. */
export const loopKey = ({ loop }: RunVerdict): string =>
  JSON.stringify(loop?.actions.map(({ fingerprint }) => fingerprint).sort() ?? []);

const parked = ({ run, verdict: { park }, now, when }: ReportInput): string => {
  const waited = `for ${awaited(run)}, ${duration(now - (park?.since ?? now))} so far`;
  if (!isFiniteNumber(park?.until)) return waited;
  const tense = park.until > now ? "is" : "was";
  const next = park.resumesByItself ? "resume by itself" : "stop waiting";
  return `${waited}; it ${tense} due to ${next} ${when(park.until, now)}`;
};

const queued = ({ run, verdict }: ReportInput): string => {
  const position = isFiniteNumber(run.queuePosition) ? `, at position ${run.queuePosition}` : "";
  return `queued for ${duration(verdict.quietMs ?? 0)}${position}`;
};

const aheadOfClock = ({ run, now }: ReportInput): string => {
  const stamps = [run.startedAt, run.lastAliveAt, run.lastProgressAt, run.lastActivityAt, run.waitingSince];
  const newest = Math.max(now, ...stamps.filter(isFiniteNumber));
  return `its last sign of life is dated ${duration(newest - now)} ahead of the clock`;
};

const silence = ({ verdict }: ReportInput): string => `no sign of life for ${duration(verdict.silentMs ?? 0)}`;

/** The verdict and the evidence for it, by the rule that matched. */
export const VERDICTS: Record<HealthReason, (input: ReportInput) => string> = {
  closed: ({ run }) => `Ended. ${outcomeInWords(run, 400)}`,
  unrecognised_status: ({ run }) => `Unknown: the status ${quote(run.status ?? "", 40)} is not recognised`,
  unreadable_time: () => "Unknown: one of its times is not epoch milliseconds, a Date, or ISO text with a zone",
  clock_behind: (input) => `Unknown: ${aheadOfClock(input)}, so a clock is wrong or was set back`,
  no_stamp: () => "Unknown: it has no usable timestamp",
  queued: (input) => `Waiting, not stalled: ${queued(input)}`,
  engine_absent: (input) => `Stalled: two looks found its process gone, and ${silence(input)}`,
  park_overdue: (input) => `Stalled: overdue in its wait ${parked(input)}`,
  parked: (input) => `Waiting, not stalled: paused ${parked(input)}`,
  probe_failed: (input) => `Unknown: it cannot be seen, with ${silence(input)}`,
  silent: (input) => `Stalled: ${silence(input)}`,
  no_activity: ({ verdict }) => `Stalled: no activity or progress for ${duration(verdict.quietMs ?? 0)}`,
  observer_gap: () => "Unknown: nobody was watching for a time, and it has shown no sign of life since",
  alive: ({ verdict }) => `Working, not stalled: last sign of life ${duration(verdict.silentMs ?? 0)} ago`,
};

/** Why a run needs a person, to follow its name or "it". */
const NEEDS: Record<NeedsYouCause, string> = {
  stalled: "is stalled",
  unreadable: "has facts that cannot be read",
  unreachable: "has been out of reach for too long",
  person: "cannot go on without a person",
  cancel_unconfirmed: "has not confirmed its cancel",
  distant_deadline: "is paused until a distant deadline",
  long_park: "has been paused for too long",
  long_queue: "has been queued for too long",
  repeating: "keeps repeating itself with the same results",
  long_quiet: "is alive but has shown no progress for too long",
};

/** Why the run needs a person, to follow its name or "it". Blank if it does not. */
export const needInWords = ({ reason, needsYouBecause }: RunVerdict): string => {
  if (reason === "clock_behind") return "cannot be judged until the clock is right or it shows life again";
  return needsYouBecause ? NEEDS[needsYouBecause] : "";
};
