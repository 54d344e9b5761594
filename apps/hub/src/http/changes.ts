/** Server-sent events that say which collections changed. A slow reader costs one set of names, however far behind. */
import { changesPath, keepAliveMs } from "@runwarden/protocol/routes";
import { collections, Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";
import * as Latch from "effect/Latch";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { eventResponder, keepAlive, serverEvent } from "./event-stream.ts";
import { addRoute, requireOwner } from "./route.ts";

const throttleMs = 200;

const eventsFor = Effect.fnUntraced(function* (supervisor: Supervisor["Service"], request: HttpServerRequest) {
  const changed = new Set(Object.keys(collections));
  const pending = Latch.makeUnsafe();
  yield* supervisor.watch((records) => {
    for (const { collection } of records) changed.add(collection);
    pending.openUnsafe();
  });
  const take = Effect.sync(() => {
    const names = [...changed];
    changed.clear();
    pending.closeUnsafe();
    return names.length === 0 ? keepAlive : serverEvent({ collections: names });
  });
  const next = Effect.sleep(throttleMs).pipe(
    Effect.andThen(Effect.timeoutOption(pending.await, keepAliveMs - throttleMs)),
    // A token that was revoked meanwhile ends the stream.
    Effect.andThen(Effect.suspend(() => requireOwner(supervisor, request))),
    Effect.andThen(take),
  );
  return Stream.concat(Stream.fromEffect(take), Stream.fromEffectRepeat(next));
});

export const changesRoute: Layer.Layer<never, never, HttpRouter | Supervisor> = Layer.effectDiscard(
  Effect.gen(function* () {
    const supervisor = yield* Supervisor;
    const respondWith = yield* eventResponder;
    yield* addRoute("GET", changesPath, (request) =>
      Effect.as(requireOwner(supervisor, request), respondWith(Stream.unwrap(eventsFor(supervisor, request)))),
    );
  }),
);
