/** Storing a runner's reports: in its order, once each, and only about its own runs, agents and messages. */
import { newRun, noResult, type Run, withProgress, withReply, withUsage } from "@runwarden/agent-work";
import { type HubFrame, limits, type Report } from "@runwarden/protocol";
import type { SpooledReport } from "@runwarden/protocol/internal";
import { cleanText } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import type { Step, Steps, Tx, UseCase } from "../kernel/transaction.ts";
import { onAgent, onMessage, onRun, recoverRun } from "../work/commit.ts";
import { recordUsage } from "../work/reporting.ts";
import { fenced, type Registration } from "./registration.ts";

type AboutAgent = Extract<Report, { type: "usage" | "opened" | "cannot_pay" }>;
type AboutRun = Exclude<Report, AboutAgent | { type: "receipt" }>;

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
    case "question": {
      const { type: _, options = [], ...question } = report;
      return onRun(tx, { type: "ask", run, question: { ...question, options } });
    }
    case "reply":
    case "evidence":
      return Effect.map(tx.get("results", run.id), (result = noResult(run.id)) => {
        const next =
          report.type === "reply"
            ? withReply(result, report.turn, report.text)
            : { ...result, evidence: report.evidence };
        if (run.place.type !== "ended") tx.put("results", run.id, next);
      });
    case "cut_off":
      return recoverRun(tx, run, true);
    case "session":
      return Effect.sync(() =>
        tx.put("runs", run.id, { ...run, session: cleanText(report.id, limits.titleCharacters) }),
      );
    case "progress":
      return Effect.sync(() => tx.put("runs", run.id, withProgress(run, report.text)));
    case "resumes_failed":
      return Effect.sync(() => tx.put("runs", run.id, { ...run, failedResumes: report.count }));
  }
};

const ownRun = (tx: Tx, runner: string, id: string | undefined): Step<Run | undefined> =>
  id === undefined
    ? Effect.undefined
    : Effect.map(tx.get("runs", id), (run) => (run?.runner === runner ? run : undefined));

const storeAgentReport = Effect.fnUntraced(function* (
  tx: Tx,
  runner: string,
  report: AboutAgent,
  at: number,
): Steps<void> {
  const agent = yield* tx.get("agents", report.agent);
  if (!agent?.runners.includes(runner)) return;
  if (report.type === "cannot_pay") {
    yield* onAgent(tx, agent.name, { type: "cannot-pay", why: cleanText(report.why, 1_000) });
  } else if (report.type === "usage") {
    const run = yield* ownRun(tx, runner, report.run);
    if (run) tx.put("runs", run.id, withUsage(run, report));
    yield* recordUsage(tx, agent.name, report);
  } else if (!(yield* tx.get("runs", report.run))) {
    // What an engine goes on with by itself is owed to whoever asked for the run before it.
    const parent = yield* ownRun(tx, runner, report.parent);
    const kind = parent && parent.kind !== "prompt" ? "follow-up" : "prompt";
    const about = { agent: agent.name, agentSerial: agent.serial, title: report.title, kind, parent: parent?.id };
    const run = { ...newRun(report.run, at, about), runner, askedBy: parent?.askedBy };
    yield* onAgent(tx, agent.name, { type: "adopt", run });
  }
});

const storeReport = Effect.fnUntraced(function* (tx: Tx, runner: string, report: Report, at: number): Steps<void> {
  if (report.type === "receipt") {
    const message = yield* tx.get("messages", report.message);
    if (message?.runner !== runner) return;
    const { state: receipt, why = "A hook blocked it." } = report;
    yield* onMessage(
      tx,
      message,
      receipt === "blocked" ? { type: receipt, why: cleanText(why, 1_000) } : { type: "receipt", receipt },
    );
  } else if (report.type === "usage" || report.type === "opened" || report.type === "cannot_pay") {
    yield* storeAgentReport(tx, runner, report, at);
  } else {
    const run = yield* ownRun(tx, runner, report.run);
    if (run) yield* storeRunReport(tx, run, report, at);
  }
});

type Ack = Extract<HubFrame, { type: "ack" }>;

/** Only a heartbeat makes the hub ask about a run, so that the answer does not make it ask again at once. */
const heartbeatOf = (report: Report): string | undefined =>
  report.type === "event" && report.event.type === "heartbeat" ? report.run : undefined;

/** Resolves to the acknowledgement, once everything that it covers is durable. */
export const storeReports = (registration: Registration, reports: ReadonlyArray<SpooledReport>): UseCase<Ack> =>
  fenced(
    registration,
    Effect.fnUntraced(function* (tx): Steps<Ack> {
      const unknown = new Set<string>();
      const { name, cursor } = registration;
      let stored = (yield* tx.get("cursors", cursor))?.seq ?? 0;
      for (const { seq, ageMs, report } of reports) {
        if (seq <= stored) continue;
        yield* storeReport(tx, name, report, tx.now - bounded(ageMs));
        const alive = heartbeatOf(report);
        if (alive !== undefined && !(yield* tx.get("runs", alive))) unknown.add(alive);
        stored = seq;
        tx.put("cursors", cursor, { runner: name, seq });
      }
      return { type: "ack", seq: stored, ...(unknown.size > 0 && { unknownRuns: [...unknown] }) };
    }),
  ).pipe(Effect.withSpan("storeReports"));
