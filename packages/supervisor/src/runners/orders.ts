/** The outbox's kind for orders to runners: start, cancel, answer, and a look that another hub asked for. */
import type { CommandResult } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import type { Kind, Plan, Result } from "../outbox/kind.ts";
import { recordEvent, retire } from "../runs/lifecycle.ts";
import { recordLook } from "../runs/look.ts";
import { mayHaveProcess } from "../runs/record.ts";
import type { OutboxRow, OutboxWork } from "../store/documents.ts";
import type { Steps, Tx } from "../store/transaction.ts";
import { lineTo, noAnswer } from "./reach.ts";

type Work = Extract<OutboxWork, { kind: "command" }>;

const asResult = (result: CommandResult | undefined): Result =>
  result ? { outcome: result.outcome, why: result.why } : { outcome: "unknown", why: noAnswer };

const startResult =
  (id: string) =>
  (result: CommandResult | undefined): Result => ({
    ...asResult(result),
    settle: Effect.fnUntraced(function* (tx) {
      const run = result?.outcome === "refused" ? yield* tx.get("runs", id) : undefined;
      if (run) yield* recordEvent(tx, run, { type: "ended", at: tx.now, status: "failed", outcome: result?.why });
    }),
  });

const plan = Effect.fnUntraced(function* (tx: Tx, { runner, command }: Work, row: OutboxRow): Steps<Plan> {
  const run = yield* tx.get("runs", command.run);
  const wanted = run && (command.type === "cancel" ? mayHaveProcess(run) : isOpen(run.facts.status));
  if (!wanted) return { action: "drop" };
  const line = yield* lineTo(tx, runner);
  if (line.action === "wait") return command.type === "look" && line.why ? { action: "drop" } : line;
  if (command.type === "look") {
    return line.send(command, (seen) => ({ outcome: "done", settle: (later) => recordLook(later, run.id, seen) }));
  }
  // A cancel or an answer changes nothing the second time, so asking again is how it is reconciled.
  if (command.type !== "start") return line.send(command, asResult);
  if (!row.attempt) {
    const text = (yield* tx.get("objectives", run.id))?.text ?? "";
    return line.send({ ...command, id: run.id, text }, startResult(run.id));
  }
  if (row.attempt.target === line.spool)
    return line.send({ type: "lookup", id: run.id, round: 0 }, startResult(run.id));
  yield* retire(tx, run, `Runner ${runner} was replaced before it confirmed the start.`);
  return { action: "drop" };
});

export const orders: Kind<Work> = { attempt: plan, reconcile: plan, fenced: true };
