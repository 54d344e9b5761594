/** MCP's POST and DELETE, for a request whose token has been checked. */
import { type Principal, Supervisor } from "@runwarden/supervisor";
import * as McpServer from "effect/ai/McpServer";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as HttpRouter from "effect/http/HttpRouter";
import { HttpServerRequest } from "effect/http/HttpServerRequest";
import type { HttpServerResponse } from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import { agentChanges } from "./agent-changes.ts";
import { serverOptions, toolSourceFor } from "./server.ts";

export type Endpoint = (
  principal: Principal,
  request: HttpServerRequest,
) => Effect.Effect<HttpServerResponse, never, Scope.Scope>;

/** Set for each request from its own token, so a session's id carries no rights. */
const Caller = Context.Reference<Principal | undefined>("@runwarden/hub/McpCaller", { defaultValue: () => undefined });

const caller = Caller.use((principal) =>
  principal ? Effect.succeed(principal) : Effect.die("An MCP request has no caller."),
);

export const makeEndpoint = Effect.fnUntraced(function* (
  path: HttpRouter.PathInput,
): Effect.fn.Return<Endpoint, never, Supervisor | Scope.Scope> {
  const supervisor = yield* Supervisor;
  const source = toolSourceFor({
    list: Effect.flatMap(caller, (principal) => supervisor.call("listTools", principal, {})),
    call: (tool, input) =>
      Effect.flatMap(caller, (principal) => supervisor.call("callTool", principal, { tool, input })),
  });

  // For clients that subscribe. The notice says nothing of whose tools changed, so all of them may have it.
  const announce = Effect.gen(function* () {
    const { notifications } = yield* McpServer.McpServer;
    const changed = yield* agentChanges(supervisor);
    const notify = Effect.ignore(notifications["notifications/tools/list_changed"]({}));
    yield* changed.await.pipe(Effect.andThen(changed.close), Effect.andThen(notify), Effect.forever, Effect.forkScoped);
  });

  const registrations = Layer.merge(McpServer.toolSource(source), Layer.effectDiscard(announce));
  const server = McpServer.layerHttp({ ...serverOptions, path, allowSessionTermination: true, registrations });
  // A memo map of its own, or it would share the router that calls it.
  const built = yield* Layer.buildWithMemoMap(
    Layer.provideMerge(server, HttpRouter.layer),
    Layer.makeMemoMapUnsafe(),
    yield* Effect.scope,
  ).pipe(Effect.orDie);
  const respond = Context.get(built, HttpRouter.HttpRouter).asHttpEffect();
  return (principal, request) =>
    Effect.orDie(respond).pipe(
      Effect.provideService(Caller, principal),
      Effect.provideService(HttpServerRequest, request),
    );
});
