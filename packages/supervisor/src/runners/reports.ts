/** Storing a runner's reports: in its order, once each, and only about its own runs, agents and messages. */
import { newRun, type Run, withProgress } from "@runwarden/agent-work";
import { limits, type Report, type SpooledReport } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import type { Step, Steps, Tx, UseCase } from "../kernel/transaction.ts";
import { onAgent, onMessage, onRun } from "../work/commit.ts";
import { recordUsage } from "../work/reporting.ts";
import { fenced, type Registration } from "./registration.ts";

type AboutRun = Extract<Report, { type: "event" | "slept" | "progress" | "resumes_failed" }>;

/** A report cannot be refused, since the runner would send it for ever, so a time that cannot be true is pulled in. */
const bounded = (ms: number): number => Math.min(ms, limits.eventDistanceMs);

const storeRunReport = (tx: Tx, run: Run, report: AboutRun, reportedAt: number): Step<void> => {
  // An age that reaches back before the run comes from a clock that was set meanwhile.
  const at = Math.min(Math.max(reportedAt, run.createdAt), tx.now);
  switch (report.type) {
    case "event":
      return onRun(tx, { type: "runner-event", run, event: { ...report.event, at } });
    case "slept":
      return onRun(tx, { type: "gap", run, from: at - bounded(report.forMs), at });
    case "progress":
      return Effect.sync(() => tx.put("runs", run.id, withProgress(run, report.text)));
    case "resumes_failed":
      return Effect.sync(() => tx.put("runs", run.id, { ...run, failedResumes: report.count }));
  }
};

const storeReport = Effect.fnUntraced(function* (tx: Tx, runner: string, report: Report, at: number): Steps<void> {
  if (report.type === "receipt") {
    const message = yield* tx.get("messages", report.message);
    if (message?.runner === runner) yield* onMessage(tx, message, { type: "receipt", receipt: report.state });
  } else if (report.type === "usage" || report.type === "opened") {
    const agent = yield* tx.get("agents", report.agent);
    if (!agent?.runners.includes(runner)) return;
    if (report.type === "usage") return yield* recordUsage(tx, agent.name, report);
    if (yield* tx.get("runs", report.run)) return;
    const about = { agent: agent.name, agentSerial: agent.serial, title: report.title, kind: "prompt" };
    yield* onAgent(tx, agent.name, { type: "adopt", run: { ...newRun(report.run, at, about), runner } });
  } else {
    const run = yield* tx.get("runs", report.run);
    if (run?.runner === runner) yield* storeRunReport(tx, run, report, at);
  }
});

/** Resolves to the sequence number to acknowledge, once everything up to it is durable. */
export const storeReports = (registration: Registration, reports: ReadonlyArray<SpooledReport>): UseCase<number> =>
  fenced(
    registration,
    Effect.fnUntraced(function* (tx) {
      const { name, cursor } = registration;
      let stored = (yield* tx.get("cursors", cursor))?.seq ?? 0;
      for (const { seq, ageMs, report } of reports) {
        if (seq <= stored) continue;
        yield* storeReport(tx, name, report, tx.now - bounded(ageMs));
        stored = seq;
        tx.put("cursors", cursor, { runner: name, seq });
      }
      return stored;
    }),
  ).pipe(Effect.withSpan("storeReports"));
