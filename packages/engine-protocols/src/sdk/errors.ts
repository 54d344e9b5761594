/** What a model vendor's refusal means, when an SDK hands it on as an error. */
import { type TurnEnding, usageLimit } from "../stream/events.ts";
import { amount, type Fields, fields, phrase, stringify, text } from "../stream/json.ts";

const cannotPay = /insufficient_quota|billing_hard_limit|credit balance is too low|account_deactivated/i;
const tooLong = /context_length_exceeded|prompt is too long|maximum context length|exceeds the context window/i;
const limited = /rate_limit|usage_limit/i;
const overloaded = /overloaded/i;
const busyStatuses: ReadonlyArray<unknown> = [500, 502, 503, 504, 529];

const header = ({ headers, responseHeaders }: Fields, name: string): string | undefined => {
  const { get } = fields(headers);
  return text(typeof get === "function" ? get.call(headers, name) : fields(responseHeaders ?? headers)[name]);
};

/** `Retry-After` counts from the reply's own date, since a translator has no clock. */
const resetTime = (error: Fields): number | undefined => {
  const after = header(error, "retry-after") ?? "";
  const seconds = Number.parseFloat(after);
  return amount(Number.isNaN(seconds) ? Date.parse(after) : Date.parse(header(error, "date") ?? "") + 1000 * seconds);
};

/** Reads the AI SDK's `APICallError` and `RetryError`, the vendors' own `APIError`, and an error in a stream. */
export const endingOfError = (thrown: unknown): TurnEnding => {
  const error = fields(fields(thrown).lastError ?? thrown);
  const body = fields(error.error);
  const outcome = text(thrown) ?? text(error.message) ?? text(body.message) ?? stringify(thrown) ?? "No cause given.";
  const status = error.statusCode ?? error.status;
  const words = phrase(outcome, error.code, error.type, body.code, body.type, error.responseBody);
  if (error.name === "AbortError") return { status: "interrupted", outcome };
  if (status === 402 || cannotPay.test(words)) return { status: "cannot-pay", outcome };
  if (status === 429 || limited.test(words)) return usageLimit(outcome, resetTime(error));
  if (status === 401) return { status: "signed-out", outcome };
  if (tooLong.test(words)) return { status: "too-long", outcome };
  return { status: busyStatuses.includes(status) || overloaded.test(words) ? "overloaded" : "failed", outcome };
};
