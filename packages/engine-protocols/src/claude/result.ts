/** Reads the `result` line that ends each of Claude Code's turns. */

import { type Events, type TurnEnding, usageLimit } from "../stream/events.ts";
import { amount, type Fields, fields, isFields, list, phrase, text } from "../stream/json.ts";

export interface TurnFacts {
  lastWords: string;
  /** The kind of API error that Claude Code last reported. */
  apiError?: unknown;
  resetsAt?: number | undefined;
}

/** A refusal by the API has `subtype: "success"`; only `is_error` tells. */
export const endingOf = (result: Fields, turn: TurnFacts): TurnEnding => {
  if (text(result.terminal_reason)?.startsWith("aborted")) return { status: "interrupted", outcome: turn.lastWords };
  if (result.subtype === "success" && result.is_error !== true) {
    return { status: "completed", outcome: text(result.result) ?? turn.lastWords };
  }
  const outcome = text(result.result) ?? text(phrase(...list(result.errors))) ?? phrase("Failed:", result.subtype);
  if (result.api_error_status === 429 || turn.apiError === "rate_limit") return usageLimit(outcome, turn.resetsAt);
  const signedOut = result.api_error_status === 401 || turn.apiError === "authentication_failed";
  return { status: signedOut ? "signed-out" : "failed", outcome };
};

const sum = (records: ReadonlyArray<unknown>, keys: ReadonlyArray<string>): number =>
  records.flatMap((record) => keys.map((key) => amount(fields(record)[key]) ?? 0)).reduce((a, b) => a + b, 0);

/**
 * `modelUsage` and `total_cost_usd` cover the whole conversation, across resumes. `usage` covers this turn, but has no
 * cost and leaves out sub-agents, so it is only for versions that lack the better field.
 */
export const usageIn = (result: Fields): Events => {
  const since = result.model_usage_since_last_result;
  const models = Object.values(fields(since));
  const tokens = isFields(since)
    ? sum(models, ["inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens"])
    : sum([result.usage], ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens"]);
  const cost = sum(models, ["costUSD"]);
  return tokens > 0 ? [{ type: "usage", tokens, ...(cost > 0 && { cost }) }] : [];
};
