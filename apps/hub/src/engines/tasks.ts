/** The functions among a host's engines, which end with the warden. */
import { setMaxListeners } from "node:events";
import type { Engine } from "@runwarden/runner-core";
import { owner, type Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { type Task, taskEngine } from "./task-engine.ts";

export interface Tasks {
  readonly engineFor: (agent: string, task: Task) => Engine;
  /** Lets the outcomes that are on their way be stored, since the spool dies with us, and aborts what still runs. */
  readonly stop: Effect.Effect<void>;
}

const storeWithinMs = 1_000;
const lookEveryMs = 10;

export const makeTasks = (supervisor: Supervisor["Service"]): Tasks => {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const returned = new Set<string>();

  const engineFor = (agent: string, task: Task): Engine =>
    taskEngine(async (text, context) => {
      returned.delete(agent);
      try {
        return (await task(text, context)) ?? undefined;
      } finally {
        returned.add(agent);
      }
    }, closing.signal);

  const untilStored = Effect.fnUntraced(function* (agent: string) {
    while (returned.has(agent)) {
      const { agents } = yield* supervisor.call("status", owner, { agent });
      if (!agents.some(({ name, busy }) => name === agent && busy)) return;
      yield* Effect.sleep(lookEveryMs);
    }
  });

  const stop = Effect.yieldNow.pipe(
    Effect.andThen(() => Effect.forEach([...returned], (agent) => Effect.ignore(untilStored(agent)))),
    Effect.interruptible,
    Effect.timeoutOption(storeWithinMs),
    Effect.andThen(Effect.sync(() => closing.abort())),
  );
  return { engineFor, stop };
};
