/** The ways into the HTTP routes. Each loads them at its first use, so a host that serves none never pays for them. */
import type { Store, Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import type { AppOptions, Served } from "./app.ts";

const load = Effect.promise(() => import("./app.ts"));

/**
 * Every route of the hub, for an `HttpRouter` of your own. Checking Host and Origin is then your server's job.
 *
 * @example
 * ```ts
 * const server = HttpRouter.serve(layerRoutes).pipe(Layer.provide([hub, store, httpServer]));
 * ```
 */
export const layerRoutes: Layer.Layer<never, never, HttpRouter | Supervisor | Store> = Layer.unwrap(
  Effect.map(load, ({ allRoutes }) => allRoutes),
);

/** Gives an Effect that makes the app when it is first run, with the services and in the scope of this call. */
export const appOnDemand = Effect.fnUntraced(function* (
  options: AppOptions,
): Effect.fn.Return<Effect.Effect<Served>, never, Supervisor | Store | Scope.Scope> {
  const context = yield* Effect.context<Supervisor | Store | Scope.Scope>();
  const make = Effect.flatMap(load, ({ makeApp }) => makeApp(options));
  return yield* Effect.cached(Effect.uninterruptible(Effect.setContext(make, context)));
});
