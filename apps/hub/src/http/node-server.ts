/** All that only a hub with a port loads: Node's HTTP server, and the runners' WebSocket. */
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { isIPv6 } from "node:net";
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer";
import { layerRelay } from "@runwarden/relay";
import { type Failure, Runners } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import type * as Scope from "effect/Scope";
import { closed } from "../drain.ts";
import type { App } from "./app.ts";
import { type HostCheck, isEveryAddress } from "./hosts.ts";

export interface NodeServer {
  /** Gives the URL. After a failure it may be tried again. */
  readonly bind: (port: number, host: string) => Effect.Effect<string, Failure>;
  readonly serve: (app: App) => Effect.Effect<void, never, Scope.Scope>;
  readonly relay: Runners["Service"]["listen"];
}

const notReady: RequestListener = (_, response) => {
  response.writeHead(503, { "content-type": "application/json", "retry-after": "1" });
  response.end(JSON.stringify({ code: "unavailable", message: "The hub is starting or stopping." }));
};

const causes: Readonly<Record<string, string>> = {
  EADDRINUSE: "that port is already in use. Stop what is using it, or choose another",
  EACCES: "this user may not open that port. Choose one above 1023",
  EADDRNOTAVAIL: "this machine does not have that address",
  ENOTFOUND: "there is no such host",
};

const urlOf = (server: Server, host: string): string | undefined => {
  const address = server.address();
  if (!Predicate.isObject(address)) return undefined;
  if (isEveryAddress(host)) return `http://127.0.0.1:${address.port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${address.port}`;
};

export const makeNodeServer = Effect.fnUntraced(function* (
  check: HostCheck,
): Effect.fn.Return<NodeServer, never, Scope.Scope> {
  let respond = notReady;
  const server = createServer(
    // Some clients offer an upgrade to HTTP/2 with every request, and expect it to be ignored.
    { shouldUpgradeCallback: ({ headers }) => headers.upgrade?.toLowerCase() === "websocket" },
    (request, response) => respond(request, response),
  );
  // Longer than clients keep an idle connection, so that none writes into one that is just being closed.
  server.keepAliveTimeout = 65_000;
  yield* Effect.addFinalizer(() =>
    Effect.callback<void>((resume) => {
      server.close(() => resume(Effect.void));
      server.closeAllConnections();
    }),
  );

  const bind = Effect.fnUntraced(function* (port: number, host: string) {
    yield* Effect.tryPromise({
      try: () => once(server.listen({ port, host }), "listening"),
      catch: (error) => {
        const why = (Predicate.hasProperty(error, "code") && causes[String(error.code)]) || String(error);
        return fail("unavailable", `Could not listen on port ${port} of ${host}: ${why}.`);
      },
    });
    return urlOf(server, host) ?? (yield* closed());
  });

  const serve = Effect.fnUntraced(function* (app: App) {
    respond = yield* NodeHttpServer.makeHandler(app, { scope: yield* Effect.scope });
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        respond = notReady;
      }),
    );
  });

  const relay = layerRelay(server, { veto: ({ headers }) => check(headers.host, headers.origin) });
  return { bind, serve, relay: (yield* Effect.provide(Runners, relay)).listen };
});
