import { Store } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import { addRoute } from "./route.ts";

/** It needs no token, so it says only whether the database answers. */
export const healthRoute: Layer.Layer<never, never, HttpRouter | Store> = Layer.effectDiscard(
  Store.use((store) =>
    addRoute("GET", "/health", () =>
      Effect.mapBoth(store.scan("runs", "open", { limit: 1 }), {
        onSuccess: () => HttpServerResponse.jsonUnsafe({ status: "ok" }),
        onFailure: () => fail("unavailable", "The hub cannot read its database."),
      }),
    ),
  ),
);
