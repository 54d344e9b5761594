import { type Channel, ChannelClosed, type HubFrame, type RunnerFrame } from "@runwarden/protocol";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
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

const closed = new ChannelClosed({ message: "the connection was closed" });

/** A frame is taken in a microtask. A Queue's taker would wait a turn of the event loop, which may hold a commit. */
const makeWire = <Frame>(): Channel<Frame, Frame> & { readonly close: () => void } => {
  const frames: Array<Frame> = [];
  const arrived = Latch.makeUnsafe();
  let open = true;
  const wakeReceiver = (): void => void Promise.resolve().then(() => arrived.openUnsafe());
  const receive: Effect.Effect<Frame, ChannelClosed> = Effect.suspend(() => {
    const frame = frames.shift();
    if (frame !== undefined) return Effect.succeed(frame);
    arrived.closeUnsafe();
    return open ? Effect.andThen(arrived.await, receive) : Effect.fail(closed);
  });
  return {
    receive,
    send: (frame) =>
      Effect.sync(() => {
        if (!open) return;
        frames.push(frame);
        if (frames.length === 1) wakeReceiver();
      }),
    close: () => {
      open = false;
      wakeReceiver();
    },
  };
};

/** Both ends of a connection inside one process. It closes with the scope. */
export const makeChannelPair: Effect.Effect<ChannelPair, never, Scope.Scope> = Effect.gen(function* () {
  const [toHub, toRunner] = [makeWire<RunnerFrame>(), makeWire<HubFrame>()];
  const close = Effect.sync(() => {
    toHub.close();
    toRunner.close();
  });
  yield* Effect.addFinalizer(() => close);
  return {
    hub: { send: toRunner.send, receive: toHub.receive },
    runner: { send: toHub.send, receive: toRunner.receive },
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
