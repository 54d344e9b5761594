/**
 * The hub's port. It can be bound before the hub has started, and answers 503 whenever no app is being served. Until
 * it is bound, no server is loaded.
 */
import { type Failure, Runners } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import * as Scope from "effect/Scope";
import { decoder, withoutUndefined } from "../decode.ts";
import { closed } from "../drain.ts";
import type { App } from "./app.ts";
import { type HostCheck, hostCheck, parseHost } from "./hosts.ts";
import type { NodeServer } from "./node-server.ts";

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
  /** Takes the runners that dial the port. */
  readonly relay: Layer.Layer<Runners>;
  readonly check: HostCheck;
  readonly url: () => string | undefined;
  /** Gives the URL. After a failure it may be tried again. */
  readonly bind: (options: ListenOptions) => Effect.Effect<string, Failure>;
  /** `app` is run once there is a server, and never if there is none. */
  readonly serve: (app: Effect.Effect<App>) => Effect.Effect<void, never, Scope.Scope>;
}

const loadNodeServer = Effect.tryPromise({
  try: () => import("./node-server.ts"),
  catch: (error) =>
    fail("unavailable", `Could not load the HTTP server (${error}). In a bundle, leave the package ws external.`),
});

type Use = (server: NodeServer) => Effect.Effect<void, never, Scope.Scope>;

export const makeListener = Effect.fnUntraced(function* (
  allowed: ReadonlyArray<string>,
): Effect.fn.Return<Listener, never, Scope.Scope> {
  let hosts = hostCheck({ allowed });
  const check: HostCheck = (host, origin) => hosts(host, origin);
  let url: string | undefined;
  let binding = false;
  let server: NodeServer | undefined;
  // Forked now, so that a server which is made later still closes last.
  const serverScope = yield* Scope.fork(yield* Effect.scope);
  const waiting: Array<(server: NodeServer) => Effect.Effect<void>> = [];

  /** Runs `use` once there is a server. What it opens closes in the place of this call. */
  const withServer = Effect.fnUntraced(function* (use: Use) {
    const scope = yield* Scope.fork(yield* Effect.scope);
    const context = Context.add(yield* Effect.context<never>(), Scope.Scope, scope);
    const attach = (made: NodeServer): Effect.Effect<void> => Effect.setContext(use(made), context);
    if (server) yield* attach(server);
    else waiting.push(attach);
  });

  const open = Effect.fnUntraced(function* (port: number, host: string) {
    const { makeNodeServer } = yield* loadNodeServer;
    if (serverScope.state._tag === "Closed") return yield* closed();
    server ??= yield* Scope.provide(makeNodeServer(check), serverScope);
    for (const attach of waiting.splice(0)) yield* attach(server);
    return yield* server.bind(port, host);
  });

  const bind = Effect.fnUntraced(function* (options: ListenOptions) {
    const { port, host = "127.0.0.1", allowedHosts = [] } = yield* checkListenOptions(options);
    if (binding) return yield* fail("refused", "This warden is already listening.");
    binding = true;
    url = yield* Effect.onError(open(port, host), () =>
      Effect.sync(() => {
        binding = false;
      }),
    );
    hosts = hostCheck({ bound: host, allowed: [...allowed, ...allowedHosts] });
    yield* Effect.annotateLogs(Effect.logInfo("Listening."), { url });
    return url;
  });

  return {
    check,
    url: () => url,
    bind,
    serve: (app) => withServer((made) => Effect.flatMap(app, made.serve)),
    relay: Layer.succeed(Runners, { listen: (door) => withServer((made) => made.relay(door)) }),
  };
});
