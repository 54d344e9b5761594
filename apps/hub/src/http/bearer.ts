import { type Failure, fail, type Principal, type Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";

export const principalOf = (
  supervisor: Supervisor["Service"],
  request: HttpServerRequest,
): Effect.Effect<Principal, Failure> => {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  if (token !== undefined) return supervisor.authenticate(token);
  return Effect.fail(fail("unauthorized", "Send a token as Authorization: Bearer TOKEN."));
};

/** For what covers every agent at once. */
export const requireOwner = (
  supervisor: Supervisor["Service"],
  request: HttpServerRequest,
): Effect.Effect<void, Failure> =>
  Effect.flatMap(principalOf(supervisor, request), ({ kind }) =>
    kind === "owner" ? Effect.void : Effect.fail(fail("forbidden", "Only the owner's token may read this.")),
  );
