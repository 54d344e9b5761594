/** Streamable HTTP at /mcp, for an agent's token. The MCP library is loaded by the first request. */
import { keepAliveMs } from "@runwarden/protocol/routes";
import { type Failure, type Principal, Supervisor } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { agentChanges } from "../mcp/agent-changes.ts";
import { eventResponder, keepAlive, serverEvent } from "./event-stream.ts";
import { addRoute, principalOf } from "./route.ts";

const path = "/mcp";

const agentOf = (supervisor: Supervisor["Service"], request: HttpServerRequest): Effect.Effect<Principal, Failure> =>
  Effect.filterOrFail(
    principalOf(supervisor, request),
    ({ kind }) => kind === "agent",
    () => fail("forbidden", "MCP serves one agent's tools, so it needs that agent's token."),
  );

const listChanged = serverEvent({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });

/** The stream on which a client with a session hears that its tools changed. The library serves none. */
const noticesFor = Effect.fnUntraced(function* (supervisor: Supervisor["Service"], request: HttpServerRequest) {
  const changed = yield* agentChanges(supervisor);
  // A token that was revoked meanwhile ends the stream.
  const listed = agentOf(supervisor, request).pipe(
    Effect.flatMap((principal) => supervisor.call("listTools", principal, {})),
    Effect.map((tools) => tools.map(({ name }) => name).join()),
  );
  let known = yield* listed;
  const next = Effect.gen(function* () {
    yield* Effect.timeoutOption(changed.await, keepAliveMs);
    changed.closeUnsafe();
    const before = known;
    known = yield* listed;
    return known === before ? keepAlive : listChanged;
  });
  // The first notice covers any change made while the client had no stream.
  return Stream.concat(Stream.make(listChanged), Stream.fromEffectRepeat(next));
});

export const mcpRoute: Layer.Layer<never, never, HttpRouter | Supervisor> = Layer.effectDiscard(
  Effect.gen(function* () {
    const supervisor = yield* Supervisor;
    const services = yield* Effect.context<Supervisor | Scope.Scope>();
    const endpoint = yield* Effect.promise(() => import("../mcp/endpoint.ts")).pipe(
      Effect.flatMap(({ makeEndpoint }) => makeEndpoint(path)),
      Effect.setContext(services),
      Effect.cached,
    );
    for (const method of ["POST", "DELETE"] as const) {
      yield* addRoute(method, path, (request) =>
        Effect.flatMap(agentOf(supervisor, request), (principal) =>
          Effect.flatMap(Effect.uninterruptible(endpoint), (respond) => respond(principal, request)),
        ),
      );
    }
    const respondWith = yield* eventResponder;
    yield* addRoute("GET", path, (request) =>
      Effect.as(agentOf(supervisor, request), respondWith(Stream.unwrap(noticesFor(supervisor, request)))),
    );
  }),
);
