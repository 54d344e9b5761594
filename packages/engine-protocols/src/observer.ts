/** Watches an engine that a host drives by itself, from what the engine sends alone. */
import type { UnstampedRunEvent } from "@runwarden/run-health/plain";
import { keepEnds } from "@runwarden/work-report/internal";
import { cleanLines, cleanText } from "@runwarden/work-report/plain";
import type { EngineEvent, Events, TurnEnding } from "./stream/events.ts";
import { fields, rpcId } from "./stream/json.ts";
import { makeLineDecoder } from "./stream/json-lines.ts";
import { type Format, makeTranslator, type Translator } from "./translator.ts";

/** Takes one parsed line of the engine's, or one event of its SDK. Put your own clock's `at` on each that it gives. */
export type Observer = (line: unknown) => ReadonlyArray<UnstampedRunEvent>;

/**
 * In ACP, only the client's own lines begin a turn and settle a question, so they are inferred. The SDK's bare
 * notification and prompt response are taken too.
 */
const readAcp = ({ sent, received }: Translator): ((line: unknown) => Events) => {
  const prompt = "observed-prompt";
  const questionByCall = new Map<unknown, string | undefined>();
  let inTurn = false;

  const begin = (sessionId: unknown): Events => {
    if (inTurn) return [];
    inTurn = true;
    return sent({ id: prompt, method: "session/prompt", params: { sessionId } });
  };

  const settle = (update: unknown): Events => {
    const { toolCallId, status = "pending" } = fields(update);
    const id = status === "pending" ? undefined : questionByCall.get(toolCallId);
    if (id === undefined) return [];
    questionByCall.delete(toolCallId);
    return received({ method: "$/cancel_request", params: { requestId: id } });
  };

  const end = (reply: object): Events => {
    const events = [...begin(undefined), ...received({ ...reply, id: prompt })];
    inTurn = false;
    questionByCall.clear();
    return events;
  };

  return (given) => {
    const line = fields(given);
    if (line.stopReason) return end({ result: line });
    if (line.method === undefined && (line.error || fields(line.result).stopReason)) return end(line);
    const message = line.update ? { method: "session/update", params: line } : line;
    const { sessionId, update, toolCall } = fields(message.params);
    if (toolCall) questionByCall.set(fields(toolCall).toolCallId, rpcId(line.id));
    return update || toolCall ? [...begin(sessionId), ...settle(update), ...received(message)] : received(message);
  };
};

/** The engine events of one session, for a reader that does not see what is sent to the engine. */
export const makeReader = (format: Format): ((line: unknown) => Events) => {
  const translator = makeTranslator(format);
  const read = format === "acp" ? readAcp(translator) : translator.received;
  const linesIn = makeLineDecoder();
  // A line that its host did not parse would otherwise be ignored, and a failed turn with it.
  return (line) => (typeof line === "string" ? linesIn(`${line}\n`).flatMap((each) => read(each)) : read(line));
};

const lineCharacters = 200;
const noteCharacters = 4_000;
const vendorPark = "vendor";

const note = (text: string): string => keepEnds(cleanLines(text, Number.POSITIVE_INFINITY), noteCharacters);

const parkReasons = {
  "usage-limit": "engine_limit",
  "signed-out": "engine_auth",
  overloaded: "platform_interrupt",
} as const;

const parkAfter = (ending: TurnEnding): UnstampedRunEvent | undefined => {
  const { status } = ending;
  if (status !== "usage-limit" && status !== "signed-out" && status !== "overloaded") return undefined;
  const reason = parkReasons[status];
  const until = ending.status === "usage-limit" ? ending.resetsAt : undefined;
  return { type: "parked", reason, id: vendorPark, detail: note(ending.outcome), ...(until && { until }) };
};

/** Every text is masked before it is cut. */
const runEventOf = (event: EngineEvent): UnstampedRunEvent | undefined => {
  switch (event.type) {
    case "turn_started":
    case "streaming":
      return { type: "started", streams: true };
    case "turn_ended":
      return parkAfter(event.ending);
    case "activity":
      return event.label ? { ...event, label: cleanText(event.label, lineCharacters) } : event;
    case "said":
      return { type: "said", text: note(event.text) };
    case "operation_started": {
      const { type, id, name, budgetMs, detail } = event;
      return { type, id, name, budgetMs, detail: detail && cleanText(detail, lineCharacters) };
    }
    case "operation_ended": {
      const { type, id, name, failed, denied, exitCode } = event;
      return { type, id, name, failed: failed ?? denied, exitCode };
    }
    case "question":
      return { type: "parked", reason: "human", id: event.id, detail: note(event.text) };
    case "question_settled":
      return { type: "resumed", id: event.id };
    case "limit_wait":
      return { type: "parked", reason: parkReasons[event.cause ?? "usage-limit"], until: event.resetsAt };
    default:
      return undefined;
  }
};

/** What engine events mean for one run. A turn that the vendor refused parks it, until the host begins another. */
export const makeRunEvents = (): ((event: EngineEvent) => ReadonlyArray<UnstampedRunEvent>) => {
  let waitsForVendor = false;
  return (engineEvent) => {
    const event = runEventOf(engineEvent);
    if (event === undefined) return [];
    if (engineEvent.type === "turn_ended") waitsForVendor = true;
    if (engineEvent.type !== "turn_started" || !waitsForVendor) return [event];
    waitsForVendor = false;
    return [event, { type: "resumed", id: vendorPark }];
  };
};

/**
 * Turns one session's traffic into the run events that `applyRunEvent` folds, for a host with no hub. It never ends
 * the run, as only the host knows whether another turn will follow.
 *
 * ```ts
 * const observe = makeObserver("claude");
 * for (const event of observe(message)) run = applyRunEvent(run, { ...event, at: Date.now() });
 * ```
 */
export const makeObserver = (format: Format): Observer => {
  const [read, runEvents] = [makeReader(format), makeRunEvents()];
  return (line) => read(line).flatMap(runEvents);
};
