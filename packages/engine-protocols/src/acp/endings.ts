/** How an ACP agent's turn ended, from its reply to `session/prompt`. What is not known here is never a success. */
import { causeIn } from "../codex/endings.ts";
import type { TurnEnding } from "../stream/events.ts";
import { type Fields, fields, list, phrase, text } from "../stream/json.ts";

type Status = TurnEnding["status"];

export const authRequired = -32000;

/** Without this, codex-acp reports most failures as `end_turn`, and sends no command's output. */
export const acpExtensions = {
  jetbrains: { air: { version: 1, capabilities: ["sessionFailure"] } },
  terminal_output_delta: true,
};

export const limitWords = /\b(rate|usage|hour|daily|weekly)[ _-]?limit|quota|too many requests|\b429\b/i;

/** ACP has no codes for these, and agents pass on a vendor's error as an internal one, so only the words tell. */
const byWords: ReadonlyArray<readonly [RegExp, Status]> = [
  [/credit balance is too low|insufficient[ _](quota|credits|balance|funds)|spend[ _](limit|cap)/i, "cannot-pay"],
  [/organization has been disabled|payment required/i, "cannot-pay"],
  [/unauthori[sz]ed|authenticat|\b401\b|(invalid|incorrect|missing).{0,20}(api[ _-]?key|token)/i, "signed-out"],
  [limitWords, "usage-limit"],
  [/prompt is too long|context[ _]length[ _]exceeded|(exceeds the|maximum) context (window|length)/i, "too-long"],
  [/overloaded|service unavailable|\b5(03|29)\b/i, "overloaded"],
];

const causeInWords = (words: string): Status | undefined => byWords.find(([pattern]) => pattern.test(words))?.[1];

const errorEnding = ({ code, message, data }: Fields): TurnEnding => {
  const { message: more, details } = fields(data);
  const said = [...new Set([message, more, details].flatMap((part) => text(part) ?? []))].join(": ");
  const outcome = said || "The agent gave no reason for the failure.";
  if (code === authRequired) return { status: "signed-out", outcome };
  return { status: causeIn(fields(data)) ?? causeInWords(outcome) ?? "failed", outcome };
};

/** A failure's category says little, so its title comes first. */
const failureEnding = ({ category, title, actions }: Fields): TurnEnding => {
  const outcome = text(title) ?? "The agent gave no reason for the failure.";
  const isLimit = category === "limit" && !list(actions).includes("new_session");
  const fallback = category === "access" ? "signed-out" : "failed";
  return {
    status: causeIn({ message: title }) ?? (isLimit ? "usage-limit" : causeInWords(outcome)) ?? fallback,
    outcome,
  };
};

/** The stop reasons of ACP's schema that are failures. */
const earlyStops = new Map<unknown, string>([
  ["max_tokens", "The agent reached its limit of tokens."],
  ["max_turn_requests", "The agent reached its limit of requests in one turn."],
  ["refusal", "The model refused to go on."],
]);

/** `worked` is whether the turn called any tool. */
export const endingOf = (reply: Fields, lastWords: string, worked: boolean): TurnEnding => {
  if (reply.error) return errorEnding(fields(reply.error));
  const { stopReason, _meta } = fields(reply.result);
  if (stopReason === "cancelled") return { status: "interrupted", outcome: lastWords };
  const failure = fields(fields(fields(fields(_meta).jetbrains).air).sessionFailure);
  if (failure.severity === "error") return failureEnding(failure);
  if (stopReason !== "end_turn") {
    const cause = earlyStops.get(stopReason) ?? `The agent stopped early (${text(stopReason) ?? "no reason given"}).`;
    return { status: "failed", outcome: phrase(cause, lastWords) };
  }
  // It is all that gemini-cli tells of a reply that was blocked.
  if (lastWords === "" && !worked)
    return { status: "failed", outcome: "The agent ended its turn without a word or a tool call." };
  return { status: "completed", outcome: lastWords };
};
