/** `runwarden reload`. The hub reads no file itself: whoever started it knows where its settings are. */
import { reloadPath } from "@runwarden/protocol/routes";
import { Supervisor } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import type { Reconfigured } from "../reconfigure.ts";
import { addRoute, principalOf } from "./route.ts";

/** A rejection's message is the refusal. */
export type OnReload = () => Promise<Reconfigured>;

export const Reload: Context.Reference<OnReload | undefined> = Context.Reference<OnReload | undefined>(
  "@runwarden/hub/Reload",
  {
    defaultValue: () => undefined,
  },
);

export const reloadRoute: Layer.Layer<never, never, HttpRouter | Supervisor> = Layer.effectDiscard(
  Effect.flatMap(Effect.all([Supervisor, Reload]), ([supervisor, reload]) =>
    addRoute(
      "POST",
      reloadPath,
      Effect.fnUntraced(function* (request) {
        const { kind } = yield* principalOf(supervisor, request);
        if (kind !== "owner") return yield* fail("forbidden", "Only the owner may reload the settings.");
        if (!reload) return yield* fail("refused", "This hub is part of another program, which holds its settings.");
        const reloaded = yield* Effect.tryPromise({
          try: reload,
          catch: (error) => fail("invalid", error instanceof Error ? error.message : String(error)),
        });
        return HttpServerResponse.jsonUnsafe(reloaded);
      }),
    ),
  ),
);
