/** Turns an engine's traffic into the run events that `applyRunEvent` folds, for a host with no hub. */
import type { UnstampedRunEvent } from "@runwarden/run-health/plain";
import { cleanLines, cleanText } from "@runwarden/work-report/plain";
import type { EngineEvent } from "./stream/events.ts";
import { type Format, makeTranslator } from "./translator.ts";

/** Takes one parsed line of the engine's. Put your own clock's `at` on each event that it gives. */
export type Observer = (line: unknown) => ReadonlyArray<UnstampedRunEvent>;

const lineCharacters = 200;
const noteCharacters = 4_000;

/** Every text is masked before it is cut. */
const runEventOf = (event: EngineEvent): UnstampedRunEvent | undefined => {
  switch (event.type) {
    case "turn_started":
      return { type: "started", streams: true };
    case "activity":
      return event.label ? { ...event, label: cleanText(event.label, lineCharacters) } : event;
    case "said":
      return { type: "said", text: cleanLines(event.text, noteCharacters) };
    case "operation_started": {
      const { type, id, name, budgetMs, detail } = event;
      return { type, id, name, budgetMs, detail: detail && cleanText(detail, lineCharacters) };
    }
    case "operation_ended": {
      const { type, id, name, failed, exitCode } = event;
      return { type, id, name, failed, exitCode };
    }
    case "question":
      return { type: "parked", reason: "human", id: event.id, detail: cleanLines(event.text, noteCharacters) };
    case "question_settled":
      return { type: "resumed", id: event.id };
    case "limit_wait":
      return { type: "parked", reason: "engine_limit", until: event.resetsAt };
    default:
      return undefined;
  }
};

/**
 * An observer for one session. It never ends the run, as only the host knows whether another turn will follow.
 *
 * ```ts
 * const observe = makeObserver("claude");
 * for (const event of observe(message)) run = applyRunEvent(run, { ...event, at: Date.now() });
 * ```
 */
export const makeObserver = (format: Format): Observer => {
  const { received } = makeTranslator(format);
  return (line) => received(line).flatMap((event) => runEventOf(event) ?? []);
};
