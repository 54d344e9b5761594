import type { TurnEnding } from "@runwarden/runner-core";
import { amount, epochSeconds, type Fields, fields, text } from "../stdio/json.ts";
import { usageLimit } from "../stdio/turn.ts";

/** When the last of the exhausted windows resets. */
export const resetIn = (rateLimits: Fields): number | undefined => {
  const resets = [fields(rateLimits.primary), fields(rateLimits.secondary)]
    .filter((window) => (amount(window.usedPercent) ?? 0) >= 100)
    .map((window) => epochSeconds(window.resetsAt) ?? 0);
  return Math.max(0, ...resets) || undefined;
};

export const endingOf = (turn: Fields, lastWords: string, resetsAt: number | undefined): TurnEnding => {
  if (turn.status === "completed" || turn.status === "interrupted") return { status: turn.status, outcome: lastWords };
  const { message, codexErrorInfo: cause } = fields(turn.error);
  const outcome = text(message) ?? "Codex gave no reason for the failure.";
  const http = fields(Object.values(fields(cause))[0]).httpStatusCode;
  if (cause === "usageLimitExceeded" || cause === "rateLimitExceeded" || http === 429) {
    return usageLimit(outcome, resetsAt);
  }
  const signedOut = cause === "unauthorized" || http === 401 || outcome.startsWith("Missing environment variable");
  return { status: signedOut ? "signed-out" : "failed", outcome };
};
