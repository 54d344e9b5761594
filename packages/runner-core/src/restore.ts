/**
 * Tells a hub whose database was restored from a backup what it has lost. Such a hub welcomes the runner with a cursor
 * that is behind the spool's. No other hub is told anything twice: it may have parked a completed run on a peer, and a
 * repeated ending could end that run just as a message wakes it.
 */
import { limits } from "@runwarden/protocol";
import { cleanText } from "@runwarden/work-report/plain";
import type { SendCommand } from "./driver/deliver.ts";
import { reportStateAgain } from "./driver/run-state.ts";
import type { Roster } from "./roster.ts";
import type { Ending } from "./spool/endings.ts";
import type { JournalEntry } from "./spool/journal.ts";
import { reportsOf } from "./spool/results.ts";
import type { SpoolState } from "./spool/spool-state.ts";

export interface Restore {
  /** Reports again each open run, and each ending that came after the hub's newest report. */
  readonly hubWentBackTo: (seq: number) => void;
  /** Reports a run again from its opening, if it is still open. */
  readonly hubLacks: (run: string) => void;
  /** The journal has answered for this id. If the write is older than a restore, what followed it is reported again. */
  readonly answeredFromJournal: (id: string, repeated?: SendCommand) => void;
}

const unknownEnding: Ending = {
  status: "interrupted",
  outcome: "This run was carried out before the hub's database was restored. How it ended is not known.",
};

const receiptOf = ({ result, unconfirmed }: JournalEntry): "accepted" | "consumed" | "doubted" | undefined => {
  const last = result.attempts?.at(-1)?.result;
  if (last === "consumed") return "consumed";
  if (unconfirmed) return last === "accepted" ? "accepted" : undefined;
  const receiptWasDue = result.confirms === true || result.outcome === "unknown";
  return receiptWasDue ? "doubted" : undefined;
};

export const makeRestore = (spooled: SpoolState, roster: Roster): Restore => {
  const { backlog, endings, journal, openRuns, results } = spooled;

  const reportResult = (run: string): void => {
    for (const report of reportsOf(run, results.of(run))) spooled.report(report);
  };

  const reportOpenRun = (id: string, agent: string): void => {
    const run = roster.drivers.get(agent)?.openRun();
    if (run?.id !== id || !run.announced) return;
    // The run may be younger than the backup. A hub that has it ignores this.
    const title = cleanText(run.objective, limits.titleCharacters);
    spooled.report({ type: "opened", run: id, agent, title, ...(run.parent !== undefined && { parent: run.parent }) });
    reportStateAgain(run);
    reportResult(id);
  };

  const reportRun = (run: string): void => {
    const agent = openRuns.all.get(run);
    if (agent !== undefined) {
      reportOpenRun(run, agent);
      return;
    }
    const known = endings.of(run);
    reportResult(run);
    if (results.of(run).cutOff && endings.finalStatus(run) === "interrupted") spooled.report({ type: "cut_off", run });
    for (const ending of known.length > 0 ? known : [unknownEnding]) {
      spooled.report({ type: "event", run, event: { type: "ended", ...ending } });
    }
    endings.noteReported(run, backlog.newestSeq());
  };

  /** The hub has opened a new run for a message that an earlier run took, and nothing else would end it. */
  const endDuplicateRun = (run: string, original: string | undefined): void => {
    if (openRuns.all.has(run) || endings.of(run).length > 0) return;
    const [ending] = original === undefined || openRuns.all.has(original) ? [] : endings.of(original);
    const { status, outcome } = ending ?? unknownEnding;
    spooled.endRun(run, status, outcome);
  };

  return {
    hubWentBackTo: (seq) => {
      const onTheirWay = new Set(backlog.runs());
      const lost = endings.reportedAfter(seq).filter((run) => !onTheirWay.has(run));
      for (const run of new Set([...lost, ...openRuns.all.keys()])) reportRun(run);
    },
    hubLacks: (run) => {
      if (openRuns.all.has(run)) reportRun(run);
    },
    answeredFromJournal: (id, repeated) => {
      const entry = journal.entry(id);
      if (!entry || (entry.restores ?? 0) >= backlog.restores()) return;
      const state = receiptOf(entry);
      if (entry.blocked !== undefined)
        spooled.report({ type: "receipt", message: id, state: "blocked", why: entry.blocked });
      else if (state) spooled.report({ type: "receipt", message: id, state });
      // An entry of format 1 names no run. A start's id is its run's, and the hub ignores a run that it does not have.
      const run = entry.restores === undefined ? (repeated?.run ?? id) : entry.run;
      if (run !== undefined) reportRun(run);
      const opened = repeated?.type === "deliver" && repeated.opensAfter === 0 ? repeated.run : undefined;
      if (opened !== undefined && opened !== run) endDuplicateRun(opened, run);
    },
  };
};
