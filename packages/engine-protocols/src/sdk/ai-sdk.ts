/** Reads the Vercel AI SDK's `TextStreamPart`s: the `stream` of `streamText`, which was `fullStream` before version 7. */
import type { Events } from "../stream/events.ts";
import { type Fields, fields, phrase, text } from "../stream/json.ts";
import type { OperationEnd } from "../stream/operations.ts";
import { endingOfError } from "./errors.ts";
import { activity, makeSdkTurn, usageIn } from "./turn.ts";

const cutShort: ReadonlyArray<unknown> = ["length", "content-filter", "error"];

export const makeAiSdkTranslator = (): { readonly received: (part: Fields) => Events; readonly sent: () => Events } => {
  const turn = makeSdkTurn();
  let words = "";
  let reply = "";

  const beginStep = (): Events => {
    [words, reply] = ["", ""];
    return turn.begin();
  };

  const wrote = (part: Fields): Events => {
    if (typeof part.text === "string") words += part.text;
    return activity;
  };

  const said = (): Events => {
    const whole = text(words);
    reply += words;
    words = "";
    return whole === undefined ? [] : [{ type: "said", text: whole }];
  };

  const callId = (part: Fields): string => text(part.toolCallId) ?? "";
  const toolName = (part: Fields): string => text(part.toolName) ?? "tool";
  const returned = (part: Fields, result: unknown, how: OperationEnd): Events =>
    turn.returned(callId(part), result, how);

  const asked = (part: Fields): Events => {
    const call = fields(part.toolCall);
    return part.isAutomatic ? [] : turn.asked(callId(call), toolName(call), call.input);
  };

  const finished = ({ finishReason }: Fields): Events => {
    const outcome = phrase(`The model stopped early (${text(finishReason)}).`, reply);
    if (cutShort.includes(finishReason)) return turn.end({ status: "failed", outcome });
    // A stream can get past an error part, and still finish its reply.
    const recovered = finishReason === "stop" ? turn.begin() : [];
    return [...recovered, ...turn.end({ status: "completed", outcome: reply })];
  };

  /** A request that the vendor refuses has no `finish`, so the turn ends here. A later step begins another. */
  const failed = (error: unknown): Events => [...turn.begin(), ...turn.end(endingOfError(error))];

  const handlers = new Map<unknown, (part: Fields) => Events>([
    ["start", beginStep],
    ["start-step", beginStep],
    ["text-delta", wrote],
    ["text-end", said],
    ["reasoning-delta", () => activity],
    ["tool-input-delta", () => activity],
    ["source", () => activity],
    ["file", () => activity],
    ["tool-call", (part) => turn.called(callId(part), toolName(part), part.input)],
    ["tool-result", (part) => (part.preliminary ? activity : returned(part, part.output, {}))],
    ["tool-error", (part) => returned(part, endingOfError(part.error).outcome, { failed: true })],
    ["tool-output-denied", (part) => returned(part, "denied", { denied: true })],
    ["tool-approval-request", asked],
    ["tool-approval-response", (part) => turn.settled(callId(fields(part.toolCall)))],
    ["finish-step", (part) => [...said(), ...usageIn(part.usage)]],
    ["finish", finished],
    ["abort", () => turn.end({ status: "interrupted", outcome: reply + words })],
    ["error", (part) => failed(part.error)],
  ]);

  return {
    received: (part) => (part instanceof Error ? failed(part) : (handlers.get(part.type)?.(part) ?? [])),
    sent: () => [],
  };
};
