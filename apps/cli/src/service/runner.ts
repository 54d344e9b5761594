import { type Client, makeClient } from "@runwarden/client";
import { type RunRunnerOptions, runRunner } from "@runwarden/runner";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { hasCode } from "../command-line/failure.ts";
import { type LogFormat, logged, logWarning } from "./process.ts";

/** For refusals that no repeat would change. */
const falseOn =
  (...codes: ReadonlyArray<string>) =>
  (error: unknown): false => {
    if (hasCode(error, ...codes)) return false;
    throw error;
  };

/** Resolves once `stop` has stopped the runner and its engines. Rejects if it gave up by itself. */
export const serveRunner = async (options: RunRunnerOptions, format: LogFormat, stop: AbortSignal): Promise<void> => {
  const { name: runner, token } = options;
  let url = "";
  const hub = (): Client => makeClient({ url, token });
  const serving = runRunner({
    onStopping: (runs) => {
      for (const { run, agent } of runs) logWarning(format, `Stopping interrupts run ${run} of ${agent}.`);
    },
    ...options,
    onConnected: (connected) => {
      url = connected;
      options.onConnected?.(connected);
    },
    registry: {
      register: ({ name: agent, engine }) =>
        hub().putAgent({ agent, engine, runner }).catch(falseOn("forbidden", "invalid")),
      unregister: (agent) => hub().removeAgent({ agent }).catch(falseOn("forbidden", "not-found")),
    },
  });
  const exit = await Effect.runPromiseExit(logged(format, serving), { signal: stop });
  if (Exit.isFailure(exit) && !Cause.hasInterruptsOnly(exit.cause)) throw Cause.squash(exit.cause);
};
