import { createHash, randomUUID } from "node:crypto";
import { Name } from "@runwarden/protocol/internal";
import { makeRelayLink } from "@runwarden/relay";
import { type RunnerOptions, RunnerStopped, serveAgents } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Schema from "effect/Schema";
import { configuredAgents } from "./configured-agents.ts";
import { type LauncherOptions, makeLauncher } from "./launch.ts";
import { openRunnerSpool } from "./runner-spool.ts";
import type { Registry } from "./terminal/attached-agents.ts";
import { withAttached } from "./terminal/with-attached.ts";

export interface RunRunnerOptions extends LauncherOptions {
  readonly name: string;
  readonly version: string;
  readonly hubs: ReadonlyArray<string>;
  /** On another machine than the hub's, so the hub's remedies must spell its address as `hubs` does. */
  readonly remote?: boolean | undefined;
  readonly token: string;
  readonly force?: boolean | undefined;
  /** Tells the hub of attached sessions as they come and go. Without it, none becomes an agent. */
  readonly registry?: Registry | undefined;
  /** After each welcome, with the address of the hub that gave it. */
  readonly onConnected?: ((hub: string) => void) | undefined;
  /** Once, as the runner begins to stop, with the runs that this will interrupt. */
  readonly onStopping?: RunnerOptions["onStopping"];
}

const misconfigured = (message: string): RunnerStopped => new RunnerStopped({ reason: "configuration", message });

/** Runs the agents in `<home>/agents.json`. On interruption it stops their engines and spools their runs as interrupted. */
export const runRunner: (options: RunRunnerOptions) => Effect.Effect<never, RunnerStopped> = Effect.fnUntraced(
  function* (options: RunRunnerOptions) {
    const { name, version, force, registry } = options;
    yield* Schema.decodeEffect(Name)(name).pipe(
      Effect.mapError(({ message }) => misconfigured(`Invalid runner name: ${message}`)),
    );
    const launcher = makeLauncher(options);
    const configured = yield* Effect.mapError(configuredAgents(launcher), ({ message }) => misconfigured(message));
    const welcomed = Latch.makeUnsafe();
    const spool = yield* openRunnerSpool(options, () => welcomed.isOpen());
    const agents = registry ? yield* withAttached(configured, launcher, registry, welcomed.await) : configured;
    const link = makeRelayLink(options);
    return yield* serveAgents({
      name,
      version,
      force,
      hubs: options.remote ? options.hubs : undefined,
      link,
      spool,
      agents,
      randomId: randomUUID,
      sha256: (text) => createHash("sha256").update(text).digest("hex"),
      toolsUrl: () => link.hub()?.concat("/mcp"),
      onStopping: options.onStopping,
      onConnected: () => {
        welcomed.openUnsafe();
        options.onConnected?.(link.hub() ?? "");
      },
    });
  },
  Effect.scoped,
);
