import { limits } from "@runwarden/protocol";
import type { Route } from "@runwarden/protocol/routes";
import type { Failure } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as HttpRouter from "effect/http/HttpRouter";
import type { HttpServerError } from "effect/http/HttpServerError";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";
import type { HttpServerResponse } from "effect/http/HttpServerResponse";
import type * as Scope from "effect/Scope";
import { refusal } from "./refusal.ts";
import { countRequest } from "./under-way.ts";

type Handler = (
  request: HttpServerRequest,
) => Effect.Effect<HttpServerResponse, Failure | HttpServerError, HttpRouter.RouteContext | Scope.Scope>;

const unreadable = ({ reason }: HttpServerError): HttpServerResponse =>
  reason._tag === "RequestParseError" && reason.reason === "BodyTooLarge"
    ? refusal({ code: "invalid", message: `The body is over ${limits.bodyBytes} bytes (limit bodyBytes).` }, 413)
    : refusal({ code: "invalid", message: "The body could not be read to its end." });

/** Adds a route whose failures are answered as JSON. Authentication is the handler's job: see bearer.ts. */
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
