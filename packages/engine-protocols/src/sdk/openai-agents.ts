/** Reads the `RunStreamEvent`s of the OpenAI Agents SDK. Its stream throws an error, so that is taken as an event too. */
import type { Events } from "../stream/events.ts";
import { type Fields, fields, list, text } from "../stream/json.ts";
import { endingOfError } from "./errors.ts";
import { activity, makeSdkTurn, usageIn } from "./turn.ts";

const callId = (raw: Fields): string => text(raw.callId) ?? text(raw.id) ?? "";
const toolName = (raw: Fields): string => text(raw.name) ?? text(raw.type)?.replace(/_call$/, "") ?? "tool";

/** A model can write arguments that are not JSON. */
const inputOf = (raw: Fields): unknown => {
  if (typeof raw.arguments !== "string") return raw.action ?? raw.actions ?? raw.operation;
  try {
    return JSON.parse(raw.arguments);
  } catch {
    return raw.arguments;
  }
};

const wordsIn = (message: Fields): string =>
  list(message.content)
    .map((part) => text(fields(part).text) ?? text(fields(part).refusal) ?? "")
    .join("");

/** Items that the vendor has dealt with by itself, so that no further request follows from them. */
const needNoReply: ReadonlyArray<unknown> = ["message", "reasoning", "hosted_tool_call", "compaction", undefined];

export const makeOpenAiAgentsTranslator = (): {
  readonly received: (event: Fields) => Events;
  readonly sent: () => Events;
} => {
  const turn = makeSdkTurn();
  /** The stream has no event for a run's end. A response with a message and no call is its final output. */
  const responded = (response: Fields): Events => {
    const output = list(response.output).map(fields);
    const said = output.flatMap((item) => text(wordsIn(item.role === "assistant" ? item : {})) ?? []);
    const [outcome] = output.every((item) => needNoReply.includes(item.type)) ? said.slice(-1) : [];
    return [
      ...turn.begin(),
      ...said.map((words) => ({ type: "said", text: words }) as const),
      ...usageIn(response.usage),
      ...(outcome === undefined ? [] : turn.end({ status: "completed", outcome })),
    ];
  };

  const fromModel = (data: Fields): Events => {
    if (data.type === "output_text_delta") return activity;
    if (data.type === "response_started") return turn.begin();
    if (data.type === "response_done") return responded(fields(data.response));
    // The vendor's own events tell of reasoning and of arguments being written, but include keep-alives.
    const { type, choices } = fields(data.event);
    return text(type)?.endsWith("delta") || list(choices).length > 0 ? activity : [];
  };

  const called = (raw: Fields): Events => {
    const started = turn.called(callId(raw), toolName(raw), inputOf(raw));
    const isOver = raw.type === "hosted_tool_call";
    return isOver ? [...started, ...turn.returned(callId(raw), raw.output ?? raw.id, {})] : started;
  };

  const fromRunner = (name: unknown, raw: Fields): Events => {
    switch (name) {
      case "tool_called":
        return called(raw);
      case "tool_output":
        return turn.returned(callId(raw), raw.output, {
          failed: raw.status === "incomplete" || raw.status === "failed",
        });
      case "tool_approval_requested":
        return turn.asked(callId(raw), toolName(raw), inputOf(raw));
      default:
        return activity;
    }
  };

  const received = (event: Fields): Events => {
    if (event instanceof Error) return [...turn.begin(), ...turn.end(endingOfError(event))];
    if (event.type === "raw_model_stream_event") return fromModel(fields(event.data));
    return event.type === "run_item_stream_event" ? fromRunner(event.name, fields(fields(event.item).rawItem)) : [];
  };

  return { received, sent: () => [] };
};
