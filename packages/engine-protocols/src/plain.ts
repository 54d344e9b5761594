/**
 * Turns what a coding agent prints into engine events, with no I/O and no Effect.
 *
 * @example
 * ```ts
 * import { makeTranslator } from "@runwarden/engine-protocols/plain";
 *
 * const translator = makeTranslator("claude");
 * export const eventsIn = (line: string) => translator.received(JSON.parse(line));
 * ```
 */
export { makeObserver, type Observer } from "./observer.ts";
export type { EngineEvent, OutgoingMessage, SendResult, TurnEnding } from "./stream/events.ts";
export { type Format, makeTranslator, type Translator } from "./translator.ts";
