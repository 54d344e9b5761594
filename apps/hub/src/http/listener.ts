/** The hub's port. It can be bound before the hub has started, and answers 503 whenever no app is being served. */
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { isIPv6 } from "node:net";
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer";
import { type Failure, fail } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { decoder, withoutUndefined } from "../decode.ts";
import { closed } from "../drain.ts";
import type { App } from "./app.ts";
import { type HostCheck, hostCheck, isEveryAddress, parseHost } from "./hosts.ts";

export interface ListenOptions {
  /** 0 picks a free one. */
  readonly port: number;
  /** By default, 127.0.0.1. */
  readonly host?: string | undefined;
  /** Names by which the hub may be reached, beside loopback and `host`. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined;
}

export const HostNames = Schema.Array(
  Schema.String.check(
    Schema.makeFilter((name) => parseHost(name) !== undefined, { expected: "a host name, such as hub.example.com" }),
  ),
);

const Listen = Schema.Struct({
  port: Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 65_535 })),
  host: Schema.optionalKey(Schema.NonEmptyString),
  allowedHosts: Schema.optionalKey(HostNames),
});

const decodeListen = decoder(Listen, "option");

const checkListenOptions = (options: unknown): Effect.Effect<ListenOptions, Failure> =>
  decodeListen(withoutUndefined(options));

export interface Listener {
  readonly server: Server;
  readonly check: HostCheck;
  readonly url: () => string | undefined;
  /** Gives the URL. After a failure it may be tried again. */
  readonly bind: (options: ListenOptions) => Effect.Effect<string, Failure>;
  readonly serve: (app: App) => Effect.Effect<void, never, Scope.Scope>;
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

export const makeListener = Effect.fnUntraced(function* (
  allowed: ReadonlyArray<string>,
): Effect.fn.Return<Listener, never, Scope.Scope> {
  let respond = notReady;
  let check = hostCheck({ allowed });
  let url: string | undefined;
  let binding = false;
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

  const bind = Effect.fnUntraced(function* (options: ListenOptions) {
    const { port, host = "127.0.0.1", allowedHosts = [] } = yield* checkListenOptions(options);
    if (binding) return yield* fail("refused", "This warden is already listening.");
    binding = true;
    yield* Effect.tryPromise({
      try: () => once(server.listen({ port, host }), "listening"),
      catch: (error) => {
        binding = false;
        const why = (Predicate.hasProperty(error, "code") && causes[String(error.code)]) || String(error);
        return fail("unavailable", `Could not listen on port ${port} of ${host}: ${why}.`);
      },
    });
    check = hostCheck({ bound: host, allowed: [...allowed, ...allowedHosts] });
    url = urlOf(server, host);
    if (url === undefined) return yield* closed();
    yield* Effect.annotateLogs(Effect.logInfo("Listening."), { url });
    return url;
  });

  const serve = Effect.fnUntraced(function* (app: App) {
    respond = yield* NodeHttpServer.makeHandler(app, { scope: yield* Effect.scope });
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        respond = notReady;
      }),
    );
  });

  return { server, check: (host, origin) => check(host, origin), url: () => url, bind, serve };
});
