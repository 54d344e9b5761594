/** What every route needs: who is asking, and one shape for each refusal. */

import { limits } from "@runwarden/protocol";
import type { Route } from "@runwarden/protocol/routes";
import type { Failure, Principal, Supervisor } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import * as HttpRouter from "effect/http/HttpRouter";
import type { HttpServerError } from "effect/http/HttpServerError";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import type * as Scope from "effect/Scope";
import { countRequest } from "./under-way.ts";

export const statuses: Readonly<Record<Failure["code"], number>> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  refused: 409,
  unavailable: 503,
};

/** The one shape of every error. */
export const refusal = (
  { code, message }: Pick<Failure, "code" | "message">,
  status: number = statuses[code],
): HttpServerResponse.HttpServerResponse =>
  HttpServerResponse.jsonUnsafe(
    { code, message },
    { status, headers: code === "unauthorized" ? { "www-authenticate": "Bearer" } : {} },
  );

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

type Handler = (
  request: HttpServerRequest,
) => Effect.Effect<
  HttpServerResponse.HttpServerResponse,
  Failure | HttpServerError,
  HttpRouter.RouteContext | Scope.Scope
>;

const unreadable = ({ reason }: HttpServerError): HttpServerResponse.HttpServerResponse =>
  reason._tag === "RequestParseError" && reason.reason === "BodyTooLarge"
    ? refusal({ code: "invalid", message: `The body is over ${limits.bodyBytes} bytes (limit bodyBytes).` }, 413)
    : refusal({ code: "invalid", message: "The body could not be read to its end." });

/** Adds a route whose failures are answered as JSON. Authentication is the handler's job: see `principalOf`. */
export const addRoute = (
  method: Route["method"],
  path: HttpRouter.PathInput,
  handler: Handler,
): Effect.Effect<void, never, HttpRouter.HttpRouter> =>
  HttpRouter.HttpRouter.use((router) =>
    router.add(method, path, (request) =>
      Effect.catch(
        Effect.andThen(countRequest(request), () => handler(request)),
        (error) => Effect.succeed(error._tag === "HttpServerError" ? unreadable(error) : refusal(error)),
      ),
    ),
  );
