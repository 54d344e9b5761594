/** The sweep: whatever the passing of time calls for. Each finding is judged again inside the write that acts on it. */
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import { isOpen, sweepRun } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { advance, closeMessage } from "../messages/receipts.ts";
import { enqueueMessage } from "../messages/store-message.ts";
import { messageRow } from "../outbox/rows.ts";
import type { Stored } from "../ports/store.ts";
import { isRunnerLive } from "../runners/lease.ts";
import { recordOffline } from "../runners/registration.ts";
import { advanceQueue } from "../runs/claim.ts";
import { recordEvent, retire } from "../runs/lifecycle.ts";
import { refreshPeer } from "../runs/peers.ts";
import { policyFor } from "../settings.ts";
import type { Run } from "../store/documents.ts";
import { forEachRecord, type Step, type Steps, type Tx, transact, type UseCase } from "../store/transaction.ts";

/** The message that opened a queued run can be settled by an earlier copy's receipt. Nothing starts the run then. */
const isStranded = Effect.fnUntraced(function* (tx: Tx, run: Run): Steps<boolean> {
  const opener = run.facts.status === "queued" && run.openedBy && (yield* tx.get("messages", run.openedBy));
  if (!opener || opener.state === "queued" || (yield* tx.get("outbox", messageRow(opener)))) return false;
  return tx.now - opener.stateAt > tx.hub.settings.timings.commandOverdueMs;
});

const sweepOneRun = Effect.fnUntraced(function* (tx: Tx, scanned: Stored<Run>): Steps<unknown> {
  tx.assume("runs", scanned);
  let run = yield* tx.get("runs", scanned.key);
  if (!run || !isOpen(run.facts.status)) return;
  if (run.runner !== undefined) {
    const live = yield* isRunnerLive(tx, yield* tx.get("runners", run.runner));
    if (!live) run = yield* recordOffline(tx, run);
    // The runner does not have a resting run, so its lease is that run's heartbeat.
    else if (run.resting) run = yield* recordEvent(tx, run, { type: "heartbeat", at: tx.now });
    else if (yield* isStranded(tx, run)) return yield* retire(tx, run, "Its message went to an earlier run.");
  }
  run = yield* refreshPeer(tx, run);
  const ending = sweepRun(run.facts, tx.now, policyFor(tx.hub.settings, run.agent));
  if (ending) yield* recordEvent(tx, run, { type: "ended", at: tx.now, status: ending.status, inferred: true });
});

const sweepOneMessage = Effect.fnUntraced(function* (tx: Tx, id: string): Steps<unknown> {
  const message = yield* tx.get("messages", id);
  if (message?.state !== "queued") return;
  const row = yield* tx.get("outbox", messageRow(message));
  if (messageVerdict(message, tx.now).expire) {
    if (row?.attempt) return advance(tx, message, "sent");
    return yield* closeMessage(tx, message, "expired", row?.why ?? "Its time ran out.");
  }
  if (!row && (yield* tx.get("agents", message.to))?.runners.length) enqueueMessage(tx, message);
});

/** `observed` runs before each write, so that a sleep in the middle of a sweep is a gap and not a silence. */
export const sweep = (observed: UseCase<void>): UseCase<void> => {
  const write = (body: (tx: Tx) => Step<unknown>): UseCase<unknown> => Effect.andThen(observed, transact(body));
  return Effect.all(
    [
      forEachRecord("runs", "open", (run) => write((tx) => sweepOneRun(tx, run))),
      forEachRecord("claims", "all", ({ key, document }) =>
        document.queue.length > 0 ? write((tx) => advanceQueue(tx, key)) : Effect.void,
      ),
      forEachRecord("messages", "unsettled", ({ key, document }) =>
        document.state === "queued" ? write((tx) => sweepOneMessage(tx, key)) : Effect.void,
      ),
    ],
    { discard: true },
  );
};
