/** Everything that a runner keeps in its spool, and what a restart or a sleep makes of it. */
import type { Report } from "@runwarden/protocol";
import type { ClosedStatus } from "@runwarden/run-health";
import * as Schema from "effect/Schema";
import { type Backlog, openBacklog } from "./backlog.ts";
import { type Endings, openEndings } from "./endings.ts";
import { type Journal, openJournal } from "./journal.ts";
import { type Collection, openRecords, type Records } from "./records.ts";
import { openResults, type Results } from "./results.ts";
import type { Spool } from "./spool.ts";

const ResumeToken = Schema.Struct({ engine: Schema.String, token: Schema.String });

export interface SpoolState extends Pick<Records, "flush" | "flushTogether"> {
  readonly spoolId: string;
  readonly backlog: Backlog;
  readonly journal: Journal;
  readonly endings: Endings;
  readonly results: Results;
  /** Each open run's agent. */
  readonly openRuns: Collection<string>;
  /** By agent, the last run that a runner died in. A process that outlived the runner belongs to it. */
  readonly orphanedRuns: Collection<string>;
  readonly resumeTokens: Collection<typeof ResumeToken.Type>;
  /** By agent, the run in which its conversation became too long, until a new one has begun. */
  readonly outgrown: Collection<string>;
  readonly report: (report: Report) => void;
  /** Call it right before the ending that a stop or crash causes. It says so, if the run could be resumed. */
  readonly cutOff: (run: string, agent: string) => void;
  readonly endRun: (run: string, status: ClosedStatus, outcome: string) => void;
  /** Call it every `tickMs`: a much longer pause is taken for sleep. */
  readonly noticeSleep: () => void;
  /** Promises a call of `noticeSleep` this often too, so that a hub with short limits hears of short sleeps. */
  readonly expectEvery: (ms: number) => void;
}

export interface SpoolStateOptions {
  readonly spool: Spool;
  readonly now: () => number;
  readonly randomId: () => string;
  readonly onChange: () => void;
  readonly onReport: () => void;
}

export const tickMs = 5_000;
const lostEvidence = { folderRead: false, whyNotRead: "the runner died during the run" };
const shortestSleepMs = 1_000;
const missesToSleep = 3;

export const openSpoolState = ({ spool, now, randomId, onChange, onReport }: SpoolStateOptions): SpoolState => {
  const records = openRecords(spool, onChange);
  const identity = records.collection("identity", Schema.String);
  const openRuns = records.collection("open-runs", Schema.String);
  const endings = openEndings(records);
  const results = openResults(records);
  const resumeTokens = records.collection("resume-tokens", ResumeToken);
  const backlog = openBacklog(records);
  const spoolId = identity.all.get("spool") ?? randomId();
  identity.put("spool", spoolId);

  let awakeAt = now();
  let asleepAfterMs = missesToSleep * tickMs;
  const noticeSleep = (): void => {
    const at = now();
    const forMs = at - awakeAt;
    awakeAt = at;
    if (forMs <= asleepAfterMs) return;
    for (const run of openRuns.all.keys()) backlog.append({ type: "slept", run, forMs }, at);
    onReport();
  };

  const report = (made: Report): void => {
    noticeSleep();
    backlog.append(made, awakeAt);
    onReport();
  };

  const endRun: SpoolState["endRun"] = (run, status, outcome) => {
    report({ type: "event", run, event: { type: "ended", status, outcome } });
    endings.record(run, { status, outcome }, openRuns.all.has(run), backlog.newestSeq());
    openRuns.remove(run);
    const { agent, resumable } = results.of(run);
    if (resumable) results.update(run, agent, { resumable: false });
  };

  const cutOff: SpoolState["cutOff"] = (run, agent) => {
    if (!results.of(run).resumable || !resumeTokens.all.has(agent)) return;
    report({ type: "cut_off", run });
    results.update(run, agent, { cutOff: true });
  };

  const journal = openJournal(records, report);
  journal.doubt(() => true);
  const orphanedRuns = records.collection("orphaned-runs", Schema.String);
  for (const [run, agent] of [...openRuns.all]) {
    orphanedRuns.put(agent, run);
    cutOff(run, agent);
    // Evidence from the resume onward would pass for that of the whole run.
    const { cutOff: mayResume, evidence, firstLookDue = evidence === undefined } = results.of(run);
    if (mayResume) results.update(run, agent, { evidence: lostEvidence, firstLookDue });
    endRun(run, "interrupted", "The runner died during this run.");
  }

  return {
    spoolId,
    backlog,
    journal,
    endings,
    openRuns,
    orphanedRuns,
    results,
    resumeTokens,
    outgrown: records.collection("outgrown", Schema.String),
    report,
    cutOff,
    endRun,
    noticeSleep,
    expectEvery: (ms) => {
      noticeSleep();
      asleepAfterMs = Math.max(shortestSleepMs, missesToSleep * Math.min(ms, tickMs));
    },
    flush: records.flush,
    flushTogether: records.flushTogether,
  };
};
