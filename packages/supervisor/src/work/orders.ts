/** The outbox's kind for orders to runners. Whoever gave an order that a runner refuses is told. */
import { mayHaveProcess, type Order, openQuestions, type Run } from "@runwarden/agent-work";
import type { CommandResult } from "@runwarden/protocol/internal";
import { isOpen } from "@runwarden/run-health/plain";
import { cleanText } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { capacityOf, standingOf } from "../agents/standing.ts";
import type { Kind, Plan, Result } from "../kernel/outbox.ts";
import type { Step, Steps, Tx } from "../kernel/transaction.ts";
import type { OutboxRow, OutboxWork } from "../ports/documents.ts";
import { briefingOf, onRun } from "./commit.ts";
import { recordLook } from "./look.ts";
import { cannotStartFresh, linkTo, noAnswer } from "./runner-link.ts";

type Work = Extract<OutboxWork, { kind: "command" }>;

const isWanted = (order: Order, run: Run): boolean => {
  switch (order.type) {
    case "start":
    case "look":
    case "awaiting":
      return isOpen(run.facts.status);
    case "cancel":
      return mayHaveProcess(run);
    case "answer":
      // An engine may use a closed question's id again. Format 1 kept no answers with the run.
      return (
        run.answers?.some(({ question }) => question === order.question) ?? openQuestions(run).includes(order.question)
      );
    case "recover":
      return isOpen(run.facts.status) && !run.facts.cancelRequestedAt;
    case "recall":
      return run.place.type !== "ended";
  }
};

/** `onRefusal` is given the run as it is by then, and the runner's cause. */
const resultOf =
  (id: string, onRefusal: (tx: Tx, run: Run, why: string) => Step<unknown>) =>
  (result: CommandResult | undefined): Result => ({
    outcome: result?.outcome ?? "unknown",
    why: result ? result.why : noAnswer,
    settle: Effect.fnUntraced(function* (tx) {
      const run = result?.outcome === "refused" ? yield* tx.get("runs", id) : undefined;
      if (run) yield* onRefusal(tx, run, cleanText(result?.why ?? "The runner gave no cause.", 1_000));
    }),
  });

const planStart = Effect.fnUntraced(function* (tx: Tx, queued: Run, row: OutboxRow): Steps<Plan> {
  const agent = yield* tx.get("agents", queued.agent ?? "");
  const capacity = agent && !row.attempt ? capacityOf(yield* standingOf(tx, agent)) : undefined;
  const run = capacity ? yield* onRun(tx, { type: "follow-agent", run: queued, capacity }) : queued;
  const link = yield* linkTo(tx, run.runner ?? "");
  if (link.action === "wait") return link;
  const { id } = run;
  const read = resultOf(id, (later, known, why) => onRun(later, { type: "start-refused", run: known, why }));
  if (!row.attempt) {
    const objective = yield* tx.get("objectives", id);
    // Its agent had no runner, or another, when it was delegated.
    if (objective?.fresh === true && !link.takes("fresh")) {
      yield* onRun(tx, { type: "start-refused", run, why: cannotStartFresh(run.runner ?? "") });
      return { action: "discard" };
    }
    const fresh = objective?.fresh && link.takes("fresh") && { fresh: true };
    return link.send(
      { type: "start", id, agent: run.agent ?? "", run: id, text: briefingOf(objective), ...fresh },
      read,
    );
  }
  if (row.attempt.target === link.spool) return link.send({ type: "lookup", id, round: 0 }, read);
  yield* onRun(tx, { type: "runner-replaced", run });
  return { action: "discard" };
});

/** Any order but a start changes nothing the second time, so asking again is how it is reconciled. */
const plan = Effect.fnUntraced(function* (tx: Tx, { runner, command: order, from }: Work, row: OutboxRow): Steps<Plan> {
  const run = yield* tx.get("runs", order.run);
  if (!run || !isWanted(order, run)) return { action: "discard" };
  if (order.type === "start") return yield* planStart(tx, run, row);
  const link = yield* linkTo(tx, runner);
  if (link.action === "wait") return order.type === "look" && link.why ? { action: "discard" } : link;
  switch (order.type) {
    case "look":
      return link.send(order, (seen) => ({ outcome: "done", settle: (later) => recordLook(later, run.id, seen) }));
    case "recall":
      return link.send({ type: "lookup", id: run.id, round: 0 }, (result) => ({
        outcome: result ? "done" : "unknown",
      }));
    case "awaiting":
      if (!link.takes("awaiting")) return { action: "discard" };
      return link.send(
        order,
        resultOf(run.id, () => Effect.void),
      );
    case "recover": {
      const onRefusal = (later: Tx, known: Run, why: string): Step<void> =>
        onRun(later, { type: "recovery-refused", run: known, why });
      if (link.takes("recover")) return link.send(order, resultOf(run.id, onRefusal));
      yield* onRefusal(tx, run, `Runner ${runner} takes no steps of recovery. Upgrade that runner.`);
      return { action: "discard" };
    }
    case "cancel":
      return link.send(
        order,
        resultOf(run.id, (later, known, why) => onRun(later, { type: "cancel-refused", run: known, why, from })),
      );
    case "answer": {
      const { question, decision } = order;
      const doubt = row.attempt ? "An earlier attempt went unanswered, so the engine may have it. " : "";
      const reopen = (later: Tx, known: Run, why: string): Step<void> =>
        onRun(later, { type: "answer-refused", run: known, question, decision, why: doubt + why });
      const read = resultOf(run.id, reopen);
      // That this attempt did nothing settles nothing about an earlier one, so no other answer may take its place.
      return link.send(order, (result) =>
        row.attempt && result?.outcome === "retry" ? { outcome: "unknown", why: result.why } : read(result),
      );
    }
  }
});

export const orders: Kind<Work> = { attempt: plan, reconcile: plan, fenced: true };
