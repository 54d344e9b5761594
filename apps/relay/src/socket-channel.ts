/** A WebSocket as a Channel, with back-pressure in both directions. */
import { type Channel, ChannelClosed, limits } from "@runwarden/protocol";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Result from "effect/Result";
import { WebSocket } from "ws";
import type { Decoder } from "./codec.ts";

export const socketOptions = { maxPayload: limits.frameBytes, perMessageDeflate: false } as const;

/** Reading stops while this much waits to be received, and `send` waits while this much is unsent. */
const highWaterBytes = 1024 * 1024;
/** What a frame costs besides its text, so that a flood of tiny ones is bounded too. */
const overheadBytes = 1_024;
const stuckAfterMs = 60_000;
const goodbyeMs = 1_000;
const closeCodes = { normal: 1000, notText: 1003, malformed: 1007, oversized: 1009 } as const;
const oversized = `a frame was over ${limits.frameBytes} bytes (limit frameBytes)`;

/** A close frame has room for 123 bytes of reason (RFC 6455, section 5.5). */
const asReason = (text: string): string => text.replace(/[^ -~]+/g, " ").slice(0, 123);

/** ws closes on an oversized frame by itself, and would give the peer no reason. */
export class RelaySocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    super.close(code, reason ?? (code === closeCodes.oversized ? oversized : undefined));
  }
}

/** Flushes what was sent, and resolves once the peer has said goodbye too, or has had its time to. */
export const hangUp = (socket: WebSocket): Promise<void> =>
  new Promise((resolve) => {
    if (socket.readyState === socket.CLOSED) return resolve();
    const timer = setTimeout(() => socket.terminate(), goodbyeMs);
    socket.once("close", () => {
      clearTimeout(timer);
      resolve();
    });
    socket.close(closeCodes.normal);
    if (socket.isPaused) socket.resume();
  });

/** Takes a socket that was paused as it opened, which its owner hangs up. `lastWords` may answer a frame that cannot be decoded. */
export const channelOf = Effect.fnUntraced(function* <In, Out>(
  socket: WebSocket,
  decode: Decoder<In>,
  lastWords?: (text: string) => Out | undefined,
): Effect.fn.Return<Channel<In, Out>> {
  const inbox = yield* Queue.unbounded<{ readonly frame: In; readonly bytes: number }, ChannelClosed>();
  let waitingBytes = 0;

  const end = (message: string): void => void Queue.failCauseUnsafe(inbox, Cause.fail(new ChannelClosed({ message })));
  const reject = (code: number, why: string): void => {
    socket.close(code, asReason(why));
    end(why);
  };

  const take = (text: string): void => {
    const frame = decode(text);
    if (Result.isFailure(frame)) {
      const reply = lastWords?.(text);
      if (reply !== undefined) socket.send(JSON.stringify(reply));
      reject(closeCodes.malformed, frame.failure);
      return;
    }
    const bytes = text.length + overheadBytes;
    waitingBytes += bytes;
    if (waitingBytes > highWaterBytes) socket.pause();
    Queue.offerUnsafe(inbox, { frame: frame.success, bytes });
  };

  socket.on("message", (data, isBinary) => {
    if (socket.readyState !== socket.OPEN) return;
    if (isBinary) reject(closeCodes.notText, "frames are text, not binary");
    else take(data.toString());
  });
  socket.on("error", (error) => {
    end("code" in error && error.code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH" ? oversized : error.message);
  });
  socket.on("close", (code, reason) => end(`the connection closed (${`${code} ${reason}`.trim()})`));
  socket.resume();
  if (socket.readyState === socket.CLOSED) end("the connection closed");

  const sendAndWait = (text: string): Effect.Effect<void> =>
    Effect.callback<void>((resume) => socket.send(text, () => resume(Effect.void))).pipe(
      Effect.timeoutOrElse({ duration: stuckAfterMs, orElse: () => Effect.sync(() => socket.terminate()) }),
    );

  return {
    send: (frame) =>
      Effect.suspend(() => {
        if (socket.readyState !== socket.OPEN) return Effect.void;
        const text = JSON.stringify(frame);
        if (socket.bufferedAmount + text.length > highWaterBytes) return sendAndWait(text);
        return Effect.sync(() => socket.send(text));
      }),
    receive: Effect.map(Queue.take(inbox), ({ frame, bytes }) => {
      waitingBytes -= bytes;
      if (socket.isPaused && waitingBytes <= highWaterBytes) socket.resume();
      return frame;
    }),
  };
});
