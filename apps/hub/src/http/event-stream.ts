import * as Effect from "effect/Effect";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";

export const serverEvent = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

export const keepAlive = ": keep-alive\n\n";

type Respond = (events: Stream.Stream<string, unknown>) => HttpServerResponse.HttpServerResponse;

/** Answers with server-sent events. A stream ends quietly when it fails, and when this scope closes. */
export const eventResponder: Effect.Effect<Respond, never, Scope.Scope> = Effect.map(
  Effect.acquireRelease(Latch.make(), (latch) => latch.open),
  (closing) => (events) =>
    HttpServerResponse.stream(events.pipe(Stream.ignore, Stream.interruptWhen(closing.await), Stream.encodeText), {
      contentType: "text/event-stream",
      headers: { "x-accel-buffering": "no" },
    }),
);
