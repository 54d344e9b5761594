/** The sweep: whatever the passing of time calls for. Each finding is judged again inside the write that acts on it. */
import { openerOf, type Run } from "@runwarden/agent-work";
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { isRunnerLive } from "../kernel/leases.ts";
import { forEachRecord } from "../kernel/records.ts";
import { type Step, type Steps, type TransactOptions, type Tx, transact, type UseCase } from "../kernel/transaction.ts";
import { verdictOf } from "../work/cards.ts";
import { enqueueMessage, onMessage, onRun, recoverRun, startNext } from "../work/commit.ts";
import { messageRow } from "../work/rows.ts";

const isStranded = Effect.fnUntraced(function* (tx: Tx, run: Run): Steps<boolean> {
  const id = openerOf(run);
  const opener = id === undefined ? undefined : yield* tx.get("messages", id);
  if (!opener || opener.state === "queued" || (yield* tx.get("outbox", messageRow(opener)))) return false;
  return tx.now - opener.stateAt > tx.hub.settings.timings.commandOverdueMs;
});

const sweepOneRun = Effect.fnUntraced(function* (tx: Tx, id: string): Steps<void> {
  const run = yield* tx.get("runs", id);
  if (!run || !isOpen(run.facts.status)) return;
  const runnerLive =
    run.runner === undefined ? undefined : yield* isRunnerLive(tx, yield* tx.get("runners", run.runner));
  yield* onRun(tx, { type: "sweep", run, runnerLive, stranded: yield* isStranded(tx, run) });
  const swept = yield* tx.get("runs", id);
  if (swept && verdictOf(tx, swept).needsYou) yield* recoverRun(tx, swept, false);
});

const sweepOneMessage = Effect.fnUntraced(function* (tx: Tx, id: string): Steps<void> {
  const message = yield* tx.get("messages", id);
  if (message?.state !== "queued") return;
  const row = yield* tx.get("outbox", messageRow(message));
  if (messageVerdict(message, tx.now).expire) {
    const attempted = row?.attempt !== undefined;
    yield* onMessage(tx, message, { type: "expire", why: row?.why ?? "Its time ran out.", attempted });
  } else if (!row) yield* enqueueMessage(tx, message);
});

/** `observed` runs before each write, so that a sleep in the middle of a sweep is a gap and not a silence. */
export const sweep = Effect.fn("sweep")(function* (observed: UseCase<void>) {
  const write = (body: (tx: Tx) => Step<void>, options?: TransactOptions): UseCase<void> =>
    Effect.andThen(observed, transact(body, options));
  yield* forEachRecord("runs", "open", (record) =>
    write((tx) => sweepOneRun(tx, record.key), { given: { collection: "runs", record } }),
  );
  yield* forEachRecord("claims", "all", ({ key, document }) =>
    document.queue.length > 0 ? write((tx) => startNext(tx, key)) : Effect.void,
  );
  yield* forEachRecord("messages", "unsettled", ({ key, document }) =>
    document.state === "queued" ? write((tx) => sweepOneMessage(tx, key)) : Effect.void,
  );
});
