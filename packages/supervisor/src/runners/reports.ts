/** Storing a runner's reports: in its order, once each, and only about its own runs, agents and messages. */
import type { Report, SpooledReport } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { recordUsage } from "../agents/roster.ts";
import { standingOf } from "../agents/standing.ts";
import { recordReceipt } from "../messages/receipts.ts";
import { takeClaim } from "../runs/claim.ts";
import { recordEvent, retire } from "../runs/lifecycle.ts";
import { newRun, withProgress } from "../runs/record.ts";
import type { Steps, Tx, UseCase } from "../store/transaction.ts";
import { fenced, type Seat } from "./registration.ts";

/** A person's prompt cannot be refused. It takes the claim if that is free, or held by a run that only waits for a turn. */
const openUnasked = Effect.fnUntraced(function* (
  tx: Tx,
  runner: string,
  report: Extract<Report, { type: "opened" }>,
  at: number,
): Steps<void> {
  const agent = yield* tx.get("agents", report.agent);
  if (!agent?.runners.includes(runner) || (yield* tx.get("runs", report.run))) return;
  const { driver } = yield* standingOf(tx, agent);
  const run = { ...newRun(report.run, at, { agent: agent.name, title: report.title, kind: "prompt" }), runner };
  const stale = driver?.facts.status === "running" && !driver.resting;
  tx.put("runs", run.id, run);
  if (!driver || stale) yield* takeClaim(tx, agent.name, run, runner);
  if (stale) yield* retire(tx, driver, "A newer run took its place.");
});

const storeReport = Effect.fnUntraced(function* (tx: Tx, runner: string, report: Report, at: number): Steps<unknown> {
  if (report.type === "opened") return yield* openUnasked(tx, runner, report, at);
  if (report.type === "usage") {
    const agent = yield* tx.get("agents", report.agent);
    return agent?.runners.includes(runner) && (yield* recordUsage(tx, report));
  }
  if (report.type === "receipt") {
    const message = yield* tx.get("messages", report.message);
    return message?.runner === runner && (yield* recordReceipt(tx, message, report.state));
  }
  const run = yield* tx.get("runs", report.run);
  if (run?.runner !== runner) return;
  // An age that reaches back before the run comes from a clock that was set meanwhile.
  const stamp = Math.max(at, run.createdAt);
  switch (report.type) {
    case "event":
      return yield* recordEvent(tx, { ...run, resting: undefined }, { ...report.event, at: stamp });
    case "slept":
      return yield* recordEvent(tx, run, { type: "observer_gap", at: stamp, from: stamp - report.forMs });
    case "progress":
      return tx.put("runs", run.id, withProgress(run, report.text));
    case "resumes_failed":
      return tx.put("runs", run.id, { ...run, failedResumes: report.count });
  }
});

/** Resolves to the sequence number to acknowledge, once everything up to it is durable. */
export const storeReports = (seat: Seat, reports: ReadonlyArray<SpooledReport>): UseCase<number> =>
  fenced(
    seat,
    Effect.fnUntraced(function* (tx) {
      let stored = (yield* tx.get("cursors", seat.cursor))?.seq ?? 0;
      for (const { seq, ageMs, report } of reports) {
        if (seq <= stored) continue;
        yield* storeReport(tx, seat.name, report, tx.now - ageMs);
        stored = seq;
        tx.put("cursors", seat.cursor, { runner: seat.name, seq });
      }
      return stored;
    }),
  );
