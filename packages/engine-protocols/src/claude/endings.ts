/** What each of Claude Code's ending reasons and error kinds means for a turn. One that is not listed is a failure. */
import { type TurnEnding, usageLimit } from "../stream/events.ts";
import { amount, type Fields, list, phrase, text } from "../stream/json.ts";

type Status = TurnEnding["status"];

/** The `error` of an assistant line, and of the StopFailure hook. */
const errorKinds = new Map<unknown, Status>([
  ["authentication_failed", "signed-out"],
  ["cloud_credential_error", "signed-out"],
  ["billing_error", "cannot-pay"],
  ["account_on_hold", "cannot-pay"],
  ["oauth_org_not_allowed", "cannot-pay"],
  ["verification_required", "cannot-pay"],
  ["rate_limit", "usage-limit"],
  ["overloaded", "overloaded"],
  ["server_error", "overloaded"],
  ["invalid_request", "failed"],
  ["model_not_found", "failed"],
  ["max_output_tokens", "failed"],
  ["unknown", "failed"],
]);

/** These refusals are all 400s, of the kinds `invalid_request` and `unknown`, so only their words tell them apart. */
const wordings: ReadonlyArray<readonly [RegExp, Status]> = [
  [/credit balance is too low|specified (\w+ )+usage limits/i, "cannot-pay"],
  [/disabled organization|organization has been disabled/i, "cannot-pay"],
  [/prompt is too long/i, "too-long"],
];

const statusOfHttp = (status: number): Status => {
  if (status === 401) return "signed-out";
  if (status === 429) return "usage-limit";
  return status >= 500 ? "overloaded" : "failed";
};

/** Why the API refused. It is never `completed`. */
export const statusOfError = (kind: unknown, words: string, httpStatus?: unknown): Status => {
  const byKind = errorKinds.get(kind) ?? "failed";
  if (byKind !== "failed") return byKind;
  return wordings.find(([pattern]) => pattern.test(words))?.[1] ?? statusOfHttp(amount(httpStatus) ?? 0);
};

export const stoppedByHook = "A hook stopped the turn.";

/** By `terminal_reason`, with our words for it. `completed`, `api_error` and `model_error` depend on the error. */
const reasons = new Map<unknown, readonly [Status, string?]>([
  ["aborted_streaming", ["interrupted"]],
  ["aborted_tools", ["interrupted"]],
  ["prompt_too_long", ["too-long"]],
  ["blocking_limit", ["too-long"]],
  ["rapid_refill_breaker", ["too-long", "It filled up again at once after each compaction."]],
  ["five_hour_line_reached", ["usage-limit"]],
  ["budget_exhausted", ["cannot-pay", "Claude Code's own budget is spent."]],
  ["hook_stopped", ["failed", stoppedByHook]],
  ["stop_hook_prevented", ["failed", stoppedByHook]],
  ["tool_deferred", ["failed", "A hook put off a tool call, which has not run."]],
  ["tool_deferred_unavailable", ["failed", "A tool call that was put off can no longer run."]],
  ["max_turns", ["failed", "It reached its limit of turns."]],
  ["background_requested", ["failed", "The session was moved to the background, where it is not followed."]],
  ["conversation_ended", ["failed", "The model ended the conversation."]],
  ["image_error", ["failed", "An image could not be used."]],
  ["malformed_tool_use_exhausted", ["failed", "The model's tool calls could not be read."]],
  ["structured_output_retry_exhausted", ["failed", "The model gave no output of the required form."]],
  ["turn_setup_failed", ["failed", "The turn could not be set up."]],
]);

/** Old versions give no reason, nor does a turn that never asked the model. */
const mayHaveCompleted: ReadonlyArray<unknown> = ["completed", undefined, null];
const errorReasons: ReadonlyArray<unknown> = [...mayHaveCompleted, "api_error", "model_error"];

export interface TurnFacts {
  /** The turn's final reply, as far as it has come. */
  readonly reply: string;
  /** The kind of API error that Claude Code last reported. */
  readonly apiError?: unknown;
  readonly resetsAt?: number | undefined;
  /** Why a hook blocked the turn's last prompt. */
  readonly blocked?: string | undefined;
}

/** A refusal by the API has `subtype: "success"`; only `is_error` tells. */
export const isSuccess = (result: Fields): boolean => result.subtype === "success" && result.is_error !== true;

export const endingOf = (result: Fields, turn: TurnFacts): TurnEnding => {
  const reason = result.terminal_reason;
  if (turn.blocked !== undefined && result.num_turns === 0) return { status: "failed", outcome: turn.blocked };
  if (isSuccess(result) && mayHaveCompleted.includes(reason)) return { status: "completed", outcome: turn.reply };
  const error = isSuccess(result) ? undefined : (text(result.result) ?? text(phrase(...list(result.errors))));
  const [status, words] = errorReasons.includes(reason)
    ? [statusOfError(turn.apiError, error ?? "", result.api_error_status)]
    : (reasons.get(reason) ?? ["failed", phrase("It ended for a reason that Runwarden does not know:", reason)]);
  if (status === "interrupted") return { status, outcome: turn.reply };
  const outcome = text(phrase(words, error)) ?? phrase("Failed:", text(reason) ?? result.subtype);
  return status === "usage-limit" ? usageLimit(outcome, turn.resetsAt) : { status, outcome };
};
