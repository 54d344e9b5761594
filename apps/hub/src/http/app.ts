import { limits } from "@runwarden/protocol";
import type { Store, Supervisor } from "@runwarden/supervisor";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import { MaxBodySize } from "effect/http/HttpIncomingMessage";
import * as HttpRouter from "effect/http/HttpRouter";
import { HttpServerRequest } from "effect/http/HttpServerRequest";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import { brief } from "../decode.ts";
import { changesRoute } from "./changes.ts";
import { healthRoute } from "./health.ts";
import type { HostCheck } from "./hosts.ts";
import { mcpRoute } from "./mcp.ts";
import { metricsRoute } from "./metrics.ts";
import { maxBodySize, operationRoutes } from "./operations.ts";
import { pageRoutes } from "./page.ts";
import { reloadRoute } from "./reload.ts";
import { addRoute, refusal } from "./route.ts";

const openApiPath = "/v1/openapi.json";

const openApiRoute = Layer.effectDiscard(
  Effect.flatMap(Effect.cached(Effect.promise(async () => (await import("./openapi.ts")).openApiDocument())), (spec) =>
    addRoute("GET", openApiPath, () => Effect.map(spec, (document) => HttpServerResponse.jsonUnsafe(document))),
  ),
);

/**
 * Every route of the hub, for an `HttpRouter` of your own. Checking Host and Origin is then your server's job.
 *
 * @example
 * ```ts
 * const server = HttpRouter.serve(layerRoutes).pipe(Layer.provide([hub, store, httpServer]));
 * ```
 */
export const layerRoutes: Layer.Layer<never, never, HttpRouter.HttpRouter | Supervisor | Store> = Layer.mergeAll(
  operationRoutes,
  changesRoute,
  healthRoute,
  metricsRoute,
  reloadRoute,
  openApiRoute,
  pageRoutes,
  mcpRoute,
);

export type App = Effect.Effect<HttpServerResponse.HttpServerResponse, never, HttpServerRequest | Scope.Scope>;

const noRoute = ({ method, url }: HttpServerRequest): HttpServerResponse.HttpServerResponse =>
  refusal({ code: "not-found", message: `There is no ${method} ${brief(url)}. The routes are in ${openApiPath}.` });

const broken = (cause: Cause.Cause<unknown>): App =>
  Effect.as(
    Cause.hasInterruptsOnly(cause) ? Effect.void : Effect.logError("A request failed.", cause),
    refusal({ code: "unavailable", message: "The hub could not finish this request. Its log says why." }, 500),
  );

const privateHeaders = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

const hostOf = ({ headers, source }: HttpServerRequest): string | undefined =>
  headers.host ?? (source instanceof Request ? new URL(source.url).host : undefined);

/** The routes behind the Host and Origin check, with every error as JSON. */
export const makeApp = Effect.fnUntraced(function* (
  check: HostCheck,
): Effect.fn.Return<App, never, Supervisor | Store | Scope.Scope> {
  // The router's own limit would answer 404, where the Schema says which field is too long.
  const routed = yield* Effect.provideService(HttpRouter.toHttpEffect(layerRoutes), HttpRouter.RouterConfig, {
    maxParamLength: limits.bodyBytes,
    useSemicolonDelimiter: false,
  });
  return HttpServerRequest.use((request) => {
    const objection = check(hostOf(request), request.headers.origin);
    if (objection !== undefined) return Effect.succeed(refusal({ code: "forbidden", message: objection }));
    return Effect.catchIf(
      routed,
      ({ reason }) => reason._tag === "RouteNotFound",
      () => Effect.succeed(noRoute(request)),
    );
  }).pipe(
    Effect.provideService(MaxBodySize, maxBodySize),
    Effect.catchCause(broken),
    Effect.map((response) => HttpServerResponse.setHeaders(response, { ...privateHeaders, ...response.headers })),
  );
});
