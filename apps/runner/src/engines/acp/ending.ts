import type { TurnEnding } from "@runwarden/runner-core";
import { type Fields, fields, phrase, text } from "../stdio/json.ts";
import { usageLimit } from "../stdio/turn.ts";

const authRequired = -32000;

/** ACP has no code for a limit, and agents pass on a vendor's 401 as an internal error, so only the words tell. */
export const limitWords = /\b(rate|usage|hour|daily|weekly)[ _-]?limit|quota|too many requests|\b429\b/i;
const signInWords = /unauthori[sz]ed|authenticat|\b401\b|(invalid|incorrect|missing).{0,20}(api[ _-]?key|token)/i;

/** Reads the reply to `session/prompt`. */
export const endingOf = (reply: Fields, lastWords: string): TurnEnding => {
  if (reply.error) {
    const { code, message } = fields(reply.error);
    const outcome = text(message) ?? "The agent gave no reason for the failure.";
    if (code === authRequired || signInWords.test(outcome)) return { status: "signed-out", outcome };
    return limitWords.test(outcome) ? usageLimit(outcome, undefined) : { status: "failed", outcome };
  }
  const reason = text(fields(reply.result).stopReason) ?? "no reason given";
  if (reason === "end_turn") return { status: "completed", outcome: lastWords };
  if (reason === "cancelled") return { status: "interrupted", outcome: lastWords };
  return { status: "failed", outcome: phrase(`The agent stopped early (${reason}).`, lastWords) };
};
