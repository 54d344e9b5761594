import { limits } from "@runwarden/protocol";
import type { Store, Supervisor } from "@runwarden/supervisor";
import * as Cause from "effect/Cause";
import type * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as HttpEffect from "effect/http/HttpEffect";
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
import { type OnReload, Reload, reloadRoute } from "./reload.ts";
import { addRoute, refusal } from "./route.ts";

const openApiPath = "/v1/openapi.json";

const openApiRoute = Layer.effectDiscard(
  Effect.flatMap(Effect.cached(Effect.promise(async () => (await import("./openapi.ts")).openApiDocument())), (spec) =>
    addRoute("GET", openApiPath, () => Effect.map(spec, (document) => HttpServerResponse.jsonUnsafe(document))),
  ),
);

export const allRoutes: Layer.Layer<never, never, HttpRouter.HttpRouter | Supervisor | Store> = Layer.mergeAll(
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

export interface AppOptions {
  readonly check: HostCheck;
  readonly onReload: OnReload | undefined;
  /** What a web-standard request runs in: the warden's logging and metrics. */
  readonly context: Context.Context<never>;
}

/** One app, for a port and for a host's own server. */
export interface Served {
  readonly app: App;
  readonly respond: (request: Request) => Promise<Response>;
}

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
export const makeApp = Effect.fnUntraced(function* ({
  check,
  onReload,
  context,
}: AppOptions): Effect.fn.Return<Served, never, Supervisor | Store | Scope.Scope> {
  // The router's own limit would answer 404, where the Schema says which field is too long.
  const routerConfig = { maxParamLength: limits.bodyBytes, useSemicolonDelimiter: false };
  const routed = yield* HttpRouter.toHttpEffect(allRoutes).pipe(
    Effect.provideService(HttpRouter.RouterConfig, routerConfig),
    Effect.provideService(Reload, onReload),
  );
  const app: App = HttpServerRequest.use((request) => {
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
  return { app, respond: HttpEffect.toWebHandlerWith<never, Effect.Services<App>>(context)(app) };
});
