import type { Channel, HubFrame, RunnerFrame } from "@runwarden/protocol";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import type { Failure } from "./failures.ts";
import type { Principal } from "./principal.ts";

/** What the supervisor gives to whatever carries runners' frames. */
export interface RunnerDoor {
  /** Fails unless the token may run a runner. Call it before accepting the connection. */
  readonly authenticate: (token: string) => Effect.Effect<Principal, Failure>;
  /** Runs one connection to its end. The caller then closes the channel. */
  readonly serve: (principal: Principal, channel: Channel<RunnerFrame, HubFrame>) => Effect.Effect<void>;
}

/** The port through which runners connect: the relay, an in-process pair of queues, or a host's own transport. */
export class Runners extends Context.Service<
  Runners,
  {
    /** Starts accepting connections and returns. They end with the scope. */
    readonly listen: (door: RunnerDoor) => Effect.Effect<void, never, Scope.Scope>;
  }
>()("@runwarden/supervisor/Runners") {
  static readonly layerNone: Layer.Layer<Runners> = Layer.succeed(Runners, { listen: () => Effect.void });
}
