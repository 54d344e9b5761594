/** What one token may have under way, so that a flood is refused before it is read and starves no other caller. */
import { limits } from "@runwarden/protocol";
import type { Failure } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";
import type * as Scope from "effect/Scope";

/** By Authorization header, for as long as it has a request under way. */
const underWay = new Map<string | undefined, { requests: number; bytes: number }>();

/** A body of unknown length may be as long as any. */
const bodyBytesOf = ({ headers }: HttpServerRequest): number =>
  headers["transfer-encoding"] ? limits.bodyBytes : Math.min(Number(headers["content-length"]) || 0, limits.bodyBytes);

const tooMany = (limit: keyof typeof limits, what: string): Effect.Effect<never, Failure> =>
  Effect.fail(
    fail(
      "unavailable",
      `This token may have ${limits[limit]} ${what} under way (limit ${limit}). Wait for their answers.`,
    ),
  );

/** Counts the request until its answer has been sent, or its stream has ended. */
export const countRequest = (request: HttpServerRequest): Effect.Effect<unknown, Failure, Scope.Scope> => {
  const token = request.headers.authorization;
  const bytes = bodyBytesOf(request);
  const enter = Effect.suspend(() => {
    const held = underWay.get(token) ?? { requests: 0, bytes: 0 };
    if (held.requests >= limits.requestsPerToken) return tooMany("requestsPerToken", "requests");
    if (held.bytes + bytes > limits.bodyBytesPerToken) return tooMany("bodyBytesPerToken", "bytes of bodies");
    held.requests += 1;
    held.bytes += bytes;
    underWay.set(token, held);
    return Effect.succeed(held);
  });
  return Effect.acquireRelease(enter, (held) =>
    Effect.sync(() => {
      held.bytes -= bytes;
      if (--held.requests === 0) underWay.delete(token);
    }),
  );
};
