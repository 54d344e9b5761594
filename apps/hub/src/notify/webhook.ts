import { type OutboundResponse, outboundFetch, ProxyError } from "@runwarden/outbound";
import { NotifyError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";

/** Only the code is told, because the error's own words may hold the URL. */
const unanswered = (error: unknown): NotifyError => {
  if (error instanceof ProxyError) {
    return new NotifyError({ outcome: "retry", message: `The webhook failed: ${error.message}.` });
  }
  const cause = error instanceof Error ? error.cause : undefined;
  const code = Predicate.hasProperty(cause, "code") ? String(cause.code) : "no answer";
  const cutOff = /^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/.test(code);
  return new NotifyError({ outcome: cutOff ? "unknown" : "retry", message: `The webhook failed: ${code}.` });
};

/** A proxy that wants credentials, a timeout, and a rate limit. */
const passingStatuses: ReadonlySet<number> = new Set([407, 408, 429]);

const declined = ({ status, headers }: OutboundResponse): NotifyError => {
  const seconds = Number(headers.get("retry-after"));
  return new NotifyError({
    outcome: status >= 500 || passingStatuses.has(status) ? "retry" : "refused",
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
      const response = await outboundFetch(new URL(url), {
        method: "POST",
        headers: Object.fromEntries(headers),
        body,
        signal,
      });
      await response.body?.cancel();
      return response;
    },
    catch: unanswered,
  }).pipe(Effect.flatMap((response) => (response.ok ? Effect.void : Effect.fail(declined(response)))));
