/** The log of a command that keeps running. */
import * as Effect from "effect/Effect";
import * as Logger from "effect/Logger";
import { oneOf, option } from "../command.ts";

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
