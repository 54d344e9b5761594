import { type Channel, ChannelClosed, type HubFrame, type RunnerFrame } from "@runwarden/protocol";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import type * as Scope from "effect/Scope";

/** Unless it is `fatal`, the runner dials again. */
export class DialFailed extends Data.TaggedError("DialFailed")<{
  readonly message: string;
  readonly fatal?: boolean;
}> {}

/** How a runner reaches a hub. */
export interface Link {
  /** One connection, which ends with the scope. */
  readonly dial: Effect.Effect<Channel<HubFrame, RunnerFrame>, DialFailed, Scope.Scope>;
}

export interface ChannelPair {
  readonly hub: Channel<RunnerFrame, HubFrame>;
  readonly runner: Channel<HubFrame, RunnerFrame>;
  /** Each end still receives what was sent before. */
  readonly close: Effect.Effect<void>;
}

/** Both ends of a connection inside one process. It closes with the scope. */
export const makeChannelPair: Effect.Effect<ChannelPair, never, Scope.Scope> = Effect.gen(function* () {
  const toHub = yield* Queue.unbounded<RunnerFrame, ChannelClosed>();
  const toRunner = yield* Queue.unbounded<HubFrame, ChannelClosed>();
  const closed = new ChannelClosed({ message: "the connection was closed" });
  const close = Effect.asVoid(Effect.andThen(Queue.fail(toHub, closed), Queue.fail(toRunner, closed)));
  yield* Effect.addFinalizer(() => close);
  return {
    hub: { send: (frame) => Effect.asVoid(Queue.offer(toRunner, frame)), receive: Queue.take(toHub) },
    runner: { send: (frame) => Effect.asVoid(Queue.offer(toHub, frame)), receive: Queue.take(toRunner) },
    close,
  };
});

/** A link to a hub in this process. `serve` runs the hub's end of each connection. */
export const inProcessLink = (serve: (channel: Channel<RunnerFrame, HubFrame>) => Effect.Effect<void>): Link => ({
  dial: Effect.gen(function* () {
    const pair = yield* makeChannelPair;
    yield* Effect.forkScoped(Effect.ensuring(serve(pair.hub), pair.close));
    return pair.runner;
  }),
});
