/** What the commands that keep running share: their log, their runner, and how they are stopped. */
import { type Client, makeClient } from "@runwarden/client";
import { type RunRunnerOptions, runRunner } from "@runwarden/runner";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Logger from "effect/Logger";
import { oneOf, option } from "./command.ts";
import { hasCode } from "./failure.ts";

export const logFormatFlag = option("FORMAT", "text (the default) or json. Logs go to stderr.");

export type LogFormat = "text" | "json";

export const logFormatOf = (given = "text"): LogFormat => oneOf("--log-format", given, ["text", "json"]);

const logged = <A, E>(format: LogFormat, work: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.provide(
    work,
    Logger.layer([Logger.withConsoleError(format === "json" ? Logger.formatJson : Logger.formatLogFmt)]),
  );

export const logWarning = (format: LogFormat, text: string): void =>
  Effect.runSync(logged(format, Effect.logWarning(text)));

/** Aborts at the first signal. Later ones are ignored, since npm and a terminal both send the same Ctrl-C. */
export const stopSignal = (): AbortController => {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  return stop;
};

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
