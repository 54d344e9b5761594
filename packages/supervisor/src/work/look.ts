/** A live look at a run's engine, recorded as a probe. */
import { hasEngine, type Order, type Run } from "@runwarden/agent-work";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import { isRunnerLive } from "../kernel/leases.ts";
import { waitForRecord } from "../kernel/records.ts";
import { type Reader, reader, type Step, type Steps, type Tx, transact, type UseCase } from "../kernel/transaction.ts";
import { onRun, putOrder } from "./commit.ts";
import { orderRow } from "./rows.ts";

export const recordLook = Effect.fnUntraced(function* (
  tx: Tx,
  id: string,
  seen: CommandResult | undefined,
): Steps<void> {
  const run = yield* tx.get("runs", id);
  if (run) yield* onRun(tx, { type: "probe", run, result: seen?.probe ?? "error" });
});

/** The hub that has the runner takes the order from the outbox. If it has not in time, the look has failed. */
const lookThroughOutbox = Effect.fnUntraced(function* (runner: string, order: Order, withinMs: number) {
  const row = orderRow(order.run, order.type);
  yield* transact((tx) => putOrder(tx, { type: "order", runner, order }));
  yield* waitForRecord("outbox", row, (left) => !left, withinMs);
  yield* transact(
    Effect.fnUntraced(function* (tx) {
      if (!(yield* tx.get("outbox", row))) return;
      tx.delete("outbox", row);
      yield* recordLook(tx, order.run, undefined);
    }),
  );
});

/** Whether some hub has a connection to the engine that works on the run. */
export const canLookAt = (read: Reader, run: Run): Step<boolean> =>
  run.runner === undefined || !hasEngine(run)
    ? Effect.succeed(false)
    : Effect.flatMap(read.get("runners", run.runner), (runner) => isRunnerLive(read, runner));

/** Resolves to the run after the look, or as it is if it cannot be looked at. */
export const lookAt = (run: Run): UseCase<Run> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const { agent, runner } = run;
    if (runner === undefined || agent === undefined || !(yield* canLookAt(read, run))) return run;
    const { lookTimeoutMs } = read.hub.settings.timings;
    const connection = read.hub.connections.get(runner);
    const order = { type: "look", agent, run: run.id } as const;
    if (connection && connection.epoch === (yield* read.get("runners", runner))?.epoch) {
      const seen = yield* connection.ask(order, lookTimeoutMs);
      yield* transact((tx) => recordLook(tx, run.id, seen));
    } else yield* lookThroughOutbox(runner, order, lookTimeoutMs);
    return (yield* read.get("runs", run.id)) ?? run;
  });
