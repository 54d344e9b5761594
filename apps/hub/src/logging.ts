import * as Context from "effect/Context";
import * as Logger from "effect/Logger";
import * as References from "effect/References";

export const logLevels = ["debug", "info", "warn", "error", "none"] as const;
export const logFormats = ["text", "json"] as const;

export interface LogEntry {
  /** `DEBUG`, `INFO`, `WARN`, `ERROR` or `FATAL`. */
  readonly level: string;
  /** ISO 8601. */
  readonly timestamp: string;
  readonly message: unknown;
  readonly cause: string | undefined;
  readonly annotations: Record<string, unknown>;
}

export interface LogOptions {
  /** By default `error`, so a healthy warden prints nothing; with `logFormat` or `logger`, `info`. */
  readonly logLevel?: (typeof logLevels)[number] | undefined;
  /** One line an entry, on stderr. */
  readonly logFormat?: (typeof logFormats)[number] | undefined;
  /** Takes each entry instead of stderr. */
  readonly logger?: ((entry: LogEntry) => void) | undefined;
}

const levels = { debug: "Debug", info: "Info", warn: "Warn", error: "Error", none: "None" } as const;

const sinkFor = ({ logger, logFormat }: LogOptions): Logger.Logger<unknown, void> => {
  if (!logger) return Logger.withConsoleError(logFormat === "json" ? Logger.formatJson : Logger.formatLogFmt);
  return Logger.map(Logger.formatStructured, (entry) => {
    try {
      logger(entry);
    } catch (error) {
      // Thrown on, it would end whichever background loop was logging.
      console.error("Runwarden's logger threw:", error);
    }
  });
};

export const loggingFor = (options: LogOptions): Context.Context<never> =>
  Context.make(Logger.CurrentLoggers, new Set([sinkFor(options)])).pipe(
    Context.add(
      References.MinimumLogLevel,
      levels[options.logLevel ?? (options.logger || options.logFormat ? "info" : "error")],
    ),
  );
