/** A live look at a run's engine, recorded as a probe. */
import type { CommandResult } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import { Instance } from "../instance.ts";
import { enqueueOrder, orderRow, removeRow } from "../outbox/rows.ts";
import { isRunnerLive } from "../runners/lease.ts";
import type { Order, Run } from "../store/documents.ts";
import { reader, type Step, type Tx, transact, type UseCase } from "../store/transaction.ts";
import { recordEvent } from "./lifecycle.ts";

const hasEngine = (run: Run): boolean => run.facts.status === "running" && !run.resting;

export const recordLook = (tx: Tx, id: string, seen: CommandResult | undefined): Step<Run | undefined> =>
  Effect.flatMap(tx.get("runs", id), (run) =>
    run && hasEngine(run)
      ? recordEvent(tx, run, { type: "probe", at: tx.now, result: seen?.probe ?? "error" })
      : Effect.succeed(run),
  );

/** The hub that has the runner takes the order from the outbox. If it has not in time, the look has failed. */
const lookThroughOutbox = (runner: string, look: Order): UseCase<Run | undefined> =>
  Effect.gen(function* () {
    const { store, settings } = yield* Instance;
    const row = orderRow(look.run, look.type);
    const changed = Latch.makeUnsafe();
    yield* store.watch((changes) => {
      if (changes.some(({ collection, key = row }) => collection === "outbox" && key === row)) changed.openUnsafe();
    });
    yield* transact((tx) => enqueueOrder(tx, runner, look));
    const taken = Effect.gen(function* () {
      while (yield* store.get("outbox", row)) yield* Effect.andThen(changed.await, changed.close);
    });
    yield* Effect.timeoutOption(taken, settings.timings.lookTimeoutMs);
    return yield* transact((tx) =>
      Effect.flatMap(tx.get("outbox", row), (left) =>
        left ? Effect.andThen(removeRow(tx, row), recordLook(tx, look.run, undefined)) : tx.get("runs", look.run),
      ),
    );
  }).pipe(Effect.scoped);

/** A runner that is connected to no hub is not looked at, and the run is returned as it is. */
export const lookAt = (run: Run): UseCase<Run> =>
  Effect.gen(function* () {
    if (run.runner === undefined || run.agent === undefined || !hasEngine(run)) return run;
    const read = yield* reader;
    const runner = yield* read.get("runners", run.runner);
    const connection = read.hub.connections.get(run.runner);
    const look: Order = { type: "look", agent: run.agent, run: run.id };
    if (connection && connection.epoch === runner?.epoch) {
      const seen = yield* connection.ask(look, read.hub.settings.timings.lookTimeoutMs);
      return (yield* transact((tx) => recordLook(tx, run.id, seen))) ?? run;
    }
    return (yield* isRunnerLive(read, runner)) ? ((yield* lookThroughOutbox(run.runner, look)) ?? run) : run;
  });
