import { NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";

/** Only the code is told, because the error's own words may hold the URL. */
const unanswered = (error: unknown): NotifyError => {
  const cause = error instanceof Error ? error.cause : undefined;
  const code = Predicate.hasProperty(cause, "code") ? String(cause.code) : "no answer";
  const cutOff = /^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/.test(code);
  return new NotifyError({ outcome: cutOff ? "unknown" : "retry", message: `The webhook failed: ${code}.` });
};

const declined = ({ status, headers }: Response): NotifyError => {
  const seconds = Number(headers.get("retry-after"));
  return new NotifyError({
    outcome: status >= 500 || status === 408 || status === 429 ? "retry" : "refused",
    message: `The webhook answered ${status}.`,
    retryAfterMs: seconds > 0 ? seconds * 1_000 : undefined,
  });
};

/** A redirect is refused: it would turn the POST into a GET, or take the headers elsewhere. */
export const postWebhook = (
  url: string,
  extra: Readonly<Record<string, string>> | undefined,
  body: string,
): Effect.Effect<void, NotifyError> =>
  Effect.tryPromise({
    try: async (signal) => {
      const headers = new Headers(extra);
      headers.set("content-type", "application/json");
      const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
      await response.body?.cancel();
      return response;
    },
    catch: unanswered,
  }).pipe(Effect.flatMap((response) => (response.ok ? Effect.void : Effect.fail(declined(response)))));
