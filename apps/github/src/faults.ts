/** What a failed request means: whether anything may have happened, and whether asking again can help. */
import { backoffMs } from "@runwarden/delivery-resilience/plain";
import { ProxyError } from "@runwarden/outbound";
import { TrackerError } from "@runwarden/supervisor";
import { cleanText } from "@runwarden/work-report/plain";
import * as Option from "effect/Option";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";

const asAnswered = Schema.decodeUnknownOption(
  Schema.Struct({ status: Schema.Int, headers: Schema.Record(Schema.String, Schema.String) }),
);

const causesOf = (error: unknown): Array<unknown> =>
  Predicate.hasProperty(error, "cause") && error.cause ? [error, ...causesOf(error.cause)] : [error];

/** These come before a byte of the request is written. */
const unreached =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|.*CERT.*|UNABLE_TO_VERIFY_LEAF_SIGNATURE)$/;

const neverSent = (cause: unknown): boolean =>
  cause instanceof ProxyError ||
  (Predicate.hasProperty(cause, "code") && unreached.test(String(cause.code))) ||
  (Predicate.hasProperty(cause, "syscall") && cause.syscall === "connect");

export const wordsOf = (error: unknown): string =>
  cleanText((error instanceof Error ? error.message : String(error)).replace(/ - https?:\S+$/, ""), 300);

const meanings: Readonly<Record<number, string>> = {
  401: "GitHub did not accept the credentials. The owner must replace them",
  403: "The credentials lack permission for this, or the repository is archived",
  404: "Not found: it does not exist, or it is private and the credentials have no access",
  410: "Gone: issues are disabled in this repository, or the issue was deleted",
  422: "GitHub found the request invalid",
};

const minute = 60_000;

/** Undefined unless the answer is a rate limit. A 403 may be one, and says so only in a header or in its words. */
const limitWaitMs = (
  status: number,
  headers: Readonly<Record<string, string>>,
  words: string,
  { now, limitsInARow }: Circumstances,
): number | undefined => {
  if (status !== 403 && status !== 429) return undefined;
  const after = Number(headers["retry-after"]);
  const reset = Number(headers["x-ratelimit-reset"]);
  if (after >= 0) return Math.max(after, 1) * 1_000;
  const spent = headers["x-ratelimit-remaining"] === "0";
  if (spent && reset * 1_000 > now) return reset * 1_000 - now;
  const limited = spent || status === 429 || /rate limit|abuse/i.test(words);
  return limited ? backoffMs(limitsInARow + 1, { firstMs: minute, longestMs: 60 * minute }) : undefined;
};

export interface Circumstances {
  readonly writes: boolean;
  readonly now: number;
  readonly limitsInARow: number;
}

export const limited = (retryAfterMs: number): TrackerError =>
  new TrackerError({
    outcome: "retry",
    retryAfterMs,
    message: `GitHub's rate limit is reached, and calls for a wait of ${Math.ceil(retryAfterMs / 1_000)} s.`,
  });

export const unanswered = (writes: boolean, message: string): TrackerError =>
  new TrackerError({ outcome: writes ? "unknown" : "retry", message });

export const faultOf = (error: unknown, circumstances: Circumstances): TrackerError => {
  const causes = causesOf(error);
  const known = causes.find((cause) => cause instanceof TrackerError);
  if (known) return known;
  const words = wordsOf(error);
  const answered = asAnswered(Predicate.hasProperty(error, "response") ? error.response : undefined);
  if (Option.isNone(answered)) {
    return causes.some(neverSent)
      ? new TrackerError({ outcome: "retry", message: `GitHub could not be reached: ${words}` })
      : unanswered(circumstances.writes, `GitHub did not answer: ${words}`);
  }
  const { status, headers } = answered.value;
  const wait = limitWaitMs(status, headers, words, circumstances);
  if (wait !== undefined) return limited(wait);
  if (status >= 500 || status === 408) return unanswered(circumstances.writes, `GitHub failed (${status}): ${words}`);
  if (status === 407) return new TrackerError({ outcome: "retry", message: "The proxy wants credentials (407)." });
  const message = `${meanings[status] ?? "GitHub refused"} (${status}: ${words}).`;
  return new TrackerError({ outcome: status === 401 ? "retry" : "refused", message });
};
