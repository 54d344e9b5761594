/**
 * Turns a stream of a coding agent's traffic into a stream of engine events.
 *
 * @example
 * ```ts
 * import { translate } from "@runwarden/engine-protocols";
 * import * as Stream from "effect/Stream";
 *
 * export const events = translate("claude", Stream.make({ received: { type: "system", subtype: "init" } }));
 * ```
 */
import * as Stream from "effect/Stream";
import type { EngineEvent } from "./stream/events.ts";
import { type Format, makeTranslator } from "./translator.ts";

export type { EngineEvent, TurnEnding } from "./stream/events.ts";
export type { Format } from "./translator.ts";

/** One parsed line, from the engine or to it. */
export type Traffic = { readonly received: unknown } | { readonly sent: unknown };

/** The events of one session. Each run of the stream reads it afresh. */
export const translate = <E, R>(
  format: Format,
  traffic: Stream.Stream<Traffic, E, R>,
): Stream.Stream<EngineEvent, E, R> =>
  Stream.mapAccum(
    traffic,
    () => makeTranslator(format),
    (translator, line) => [
      translator,
      "sent" in line ? translator.sent(line.sent) : translator.received(line.received),
    ],
  );
