import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";

export class ChannelClosed extends Data.TaggedError("ChannelClosed")<{ readonly message: string }> {}

/** One connection's decoded frames, in order. Its owner's scope closes it, after what was sent has been flushed. */
export interface Channel<In, Out> {
  /** Says nothing about arrival: on a closed channel the frame is dropped, and `receive` reports the closing. */
  readonly send: (frame: Out) => Effect.Effect<void>;
  readonly receive: Effect.Effect<In, ChannelClosed>;
}
