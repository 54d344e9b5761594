/** The hub's end of the relay: takes runners' WebSockets on a server that the host already has. */
import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { HubFrame } from "@runwarden/protocol";
import { type RunnerDoor, Runners } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import { type WebSocket, WebSocketServer } from "ws";
import { decodeRunnerFrame, incompatibility, relayPath } from "./codec.ts";
import { channelOf, hangUp, RelaySocket, socketOptions } from "./socket-channel.ts";

export interface RelayOptions {
  /** Sees the request before its token does. Return a reason to refuse it with 403, as for a foreign Host or Origin. */
  readonly veto?: ((request: IncomingMessage) => string | undefined) | undefined;
}

const turnAway = (socket: Duplex, status: number, message: string): void => {
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    "Content-Type: text/plain; charset=utf-8",
    `Content-Length: ${Buffer.byteLength(message)}`,
    ...(status === 401 ? ["WWW-Authenticate: Bearer"] : []),
  ];
  socket.end(`${head.join("\r\n")}\r\n\r\n${message}`, () => socket.destroy());
};

const refuseProtocol = (text: string): HubFrame | undefined => {
  const message = incompatibility(text);
  return message === undefined ? undefined : { type: "refused", reason: "incompatible", message };
};

const listen = Effect.fnUntraced(function* (server: Server, { veto }: RelayOptions, door: RunnerDoor) {
  const sockets = new WebSocketServer({
    ...socketOptions,
    WebSocket: RelaySocket,
    noServer: true,
    clientTracking: false,
  });
  const run = yield* FiberSet.makeRuntime<never, void, never>();

  const admit = Effect.fnUntraced(function* (request: IncomingMessage, socket: Duplex, head: Buffer) {
    const objection = veto?.(request);
    if (objection !== undefined) return turnAway(socket, 403, objection);
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (token === undefined) return turnAway(socket, 401, "Send a runner's token as Authorization: Bearer TOKEN.");
    const principal = yield* Effect.result(door.authenticate(token));
    if (Result.isFailure(principal)) {
      return turnAway(socket, principal.failure.code === "unavailable" ? 503 : 401, principal.failure.message);
    }
    // With no verifyClient, ws calls back at once, or else has answered and closed the socket itself.
    const upgraded: Array<WebSocket> = [];
    sockets.handleUpgrade(request, socket, head, (webSocket) => {
      webSocket.pause();
      upgraded.push(webSocket);
    });
    for (const webSocket of upgraded) {
      yield* Effect.addFinalizer(() => Effect.promise(() => hangUp(webSocket)));
      const channel = yield* channelOf(webSocket, decodeRunnerFrame, refuseProtocol);
      yield* door.serve(principal.success, channel);
    }
  }, Effect.scoped);

  const onUpgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    const ours = request.url?.split("?")[0] === relayPath;
    if (!ours && server.listenerCount("upgrade") > 1) return;
    socket.on("error", () => socket.destroy());
    if (!ours) turnAway(socket, 404, `Runners connect to ${relayPath}.`);
    else {
      run(
        admit(request, socket, head).pipe(
          Effect.onError(() => Effect.sync(() => socket.destroy())),
          Effect.catchDefect(Effect.logError),
        ),
      );
    }
  };

  server.on("upgrade", onUpgrade);
  yield* Effect.addFinalizer(() => Effect.sync(() => server.off("upgrade", onUpgrade)));
});

/**
 * The supervisor's Runners port, at `/v1/relay` on your server. Upgrades of other paths are left to its other listeners.
 *
 * @example
 * ```ts
 * const hub = layerHub().pipe(Layer.provide([store, layerRelay(server)]));
 * ```
 */
export const layerRelay = (server: Server, options: RelayOptions = {}): Layer.Layer<Runners> =>
  Layer.succeed(Runners, { listen: (door) => listen(server, options, door) });
