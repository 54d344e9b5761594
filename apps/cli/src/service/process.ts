/** What every command that keeps running has: a log, and a signal to stop. */
import * as Effect from "effect/Effect";
import * as Logger from "effect/Logger";
import { oneOf, option } from "../command-line/command.ts";

export const logFormatFlag = option("FORMAT", "text (the default) or json. Logs go to stderr.");

export type LogFormat = "text" | "json";

export const logFormatOf = (given = "text"): LogFormat => oneOf("--log-format", given, ["text", "json"]);

export const logged = <A, E>(format: LogFormat, work: Effect.Effect<A, E>): Effect.Effect<A, E> =>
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
