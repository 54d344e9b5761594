/** What a person or a lead can do to an open run. */
import type { Input, Output } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { findRun, refuseRunner, requireOwner } from "../access.ts";
import { fail } from "../failures.ts";
import { giveUp } from "../messages/receipts.ts";
import { storeMessage } from "../messages/store-message.ts";
import { enqueueOrder, messageRow, orderRow } from "../outbox/rows.ts";
import type { Principal } from "../principal.ts";
import type { Run } from "../store/documents.ts";
import { type Steps, type Tx, transact, type UseCase } from "../store/transaction.ts";
import { recordEvent } from "./lifecycle.ts";
import { mayHaveProcess } from "./record.ts";

/** True when no process can be working on the run: nothing has been written to its agent. */
const neverLeft = Effect.fnUntraced(function* (tx: Tx, run: Run): Steps<boolean> {
  if (!run.admitted || run.facts.status !== "queued") return false;
  if (run.runner === undefined) return true;
  const key = run.openedBy ? messageRow({ to: run.agent ?? "", id: run.openedBy }) : orderRow(run.id, "start");
  const row = yield* tx.get("outbox", key);
  return row !== undefined && row.attempt === undefined;
});

const orderStop = Effect.fnUntraced(function* (tx: Tx, run: Run): Steps<unknown> {
  if (run.agent === undefined) return;
  const graceMs = tx.hub.settings.timings.stopGraceMs;
  if (run.runner)
    return yield* enqueueOrder(tx, run.runner, { type: "cancel", agent: run.agent, run: run.id, graceMs });
  const agent = run.admitted && !run.facts.cancelRequestedAt ? yield* tx.get("agents", run.agent) : undefined;
  const text = `Runwarden: stop run ${run.id}, and report it cancelled.`;
  if (agent) storeMessage(tx, agent, { id: `m-stop-${run.id}`, text, run: run.id });
});

export const cancel = (principal: Principal, input: Input<"cancel">): UseCase<Output<"cancel">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* refuseRunner(principal, "cancel runs");
      const run = yield* findRun(tx, principal, input.run);
      if (!isOpen(run.facts.status)) {
        const ended = `Run ${run.id} has already ended: ${run.facts.status}.`;
        if (!mayHaveProcess(run) || !run.runner) return { message: ended };
        yield* orderStop(tx, run);
        return { message: `${ended} Its runner is told to stop whatever is left of it.` };
      }
      // A run that rests may be woken by a message that is already on its way, so only its runner can end it.
      const idle = yield* neverLeft(tx, run);
      if (!idle) yield* orderStop(tx, run);
      const asked = yield* recordEvent(tx, run, { type: "cancel_requested", at: tx.now });
      if (!idle) return { message: `Run ${run.id} is stopping. It is cancelled once its process is confirmed gone.` };
      yield* recordEvent(tx, asked, { type: "ended", at: tx.now, status: "cancelled" });
      const opener = run.openedBy === undefined ? undefined : yield* tx.get("messages", run.openedBy);
      if (opener?.state === "queued") yield* giveUp(tx, opener, "Its run was cancelled.");
      return { message: `Run ${run.id} is cancelled. Nothing was running.` };
    }),
  );

export const answer = (principal: Principal, input: Input<"answer">): UseCase<Output<"answer">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "answer an approval");
      const { id, agent, runner, facts } = yield* findRun(tx, principal, input.run);
      const open = isOpen(facts.status) && facts.waitingReason === "human" ? (facts.waitingIds ?? []) : [];
      if (!runner || !agent) return yield* fail("refused", `No runner drives run ${id}. Answer it where it asked.`);
      const question = input.question ?? open[0];
      if (question === undefined || !open.includes(question)) {
        return yield* fail("refused", `Run ${id} has no such open question.`);
      }
      if (input.question === undefined && open.length > 1) {
        return yield* fail("refused", `Run ${id} has several open questions. Name one: ${JSON.stringify(open)}.`);
      }
      yield* enqueueOrder(tx, runner, { type: "answer", agent, run: id, question, decision: input.decision });
      return { message: `The answer ${input.decision} is on its way to run ${id}.` };
    }),
  );
