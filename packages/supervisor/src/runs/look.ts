import * as Effect from "effect/Effect";
import { Instance } from "../instance.ts";
import type { Run } from "../store/documents.ts";
import { transact, type UseCase } from "../store/transaction.ts";
import { recordEvent } from "./lifecycle.ts";

/**
 * A live look at a run's engine, recorded as a probe: the one request that does not go through the outbox. A runner
 * that is not connected to this hub is not looked at, and the run is returned as it is.
 */
export const lookAt = (run: Run): UseCase<Run> =>
  Effect.gen(function* () {
    const { connections, settings } = yield* Instance;
    const connection = run.runner === undefined ? undefined : connections.get(run.runner);
    if (!connection || run.agent === undefined || run.facts.status !== "running" || run.resting) return run;
    const seen = yield* connection.ask({ type: "look", agent: run.agent, run: run.id }, settings.timings.lookTimeoutMs);
    return yield* transact(
      Effect.fnUntraced(function* (tx) {
        const current = (yield* tx.get("runs", run.id)) ?? run;
        if (current.facts.status !== "running" || current.resting) return current;
        return yield* recordEvent(tx, current, { type: "probe", at: tx.now, result: seen?.probe ?? "error" });
      }),
    );
  });
