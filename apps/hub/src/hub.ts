/** The supervisor, wired for Node: checked settings, real secrets, and the host's own engines. */
import { hash, randomBytes, randomUUID } from "node:crypto";
import { Name } from "@runwarden/protocol/internal";
import {
  Alarm,
  type Failure,
  type HostTool,
  type RunnerDoor,
  Runners,
  Secrets,
  Settings,
  type Store,
  Supervisor,
  type SupervisorSettings,
} from "@runwarden/supervisor";
import { hostTools } from "@runwarden/supervisor/internal";
import * as Context from "effect/Context";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { type ConnectorOptions, planConnectors } from "./connectors.ts";
import { decoder, withoutUndefined } from "./decode.ts";
import { drainOnClose } from "./drain.ts";
import { checkEngines, Engines, makeEngines } from "./engines/embedded-runner.ts";
import type { HostEngine } from "./engines/host-engine.ts";
import { decodeSettings, type WardenSettings, withDefaults } from "./settings.ts";

export interface HubOptions extends WardenSettings, ConnectorOptions {
  /** Agents that run in this process, by name. Each is registered, and can work once the hub has started. */
  readonly engines?: Readonly<Record<string, HostEngine>> | undefined;
  /** The runner that `engines` appear on: by default, `embedded`. Hubs that share a database each need their own. */
  readonly runnerName?: string | undefined;
  /** Where `engines` reach MCP, if you serve the routes yourself. By default, `/mcp` on the port that the hub opened. */
  readonly toolsUrl?: string | undefined;
  /** Your own tools, served beside Runwarden's through the same allowlist and consent gate. */
  readonly tools?: ReadonlyArray<HostTool> | undefined;
  /**
   * For a host that sleeps, such as a Durable Object. The hub then keeps no timer, and calls this with the time, in epoch
   * milliseconds, at which you are to call `sweep`. Each time replaces the one before.
   */
  readonly alarm?: ((at: number) => unknown) | undefined;
  /** Where runners reach this hub, for the commands that it prints. */
  readonly hubUrl?: (() => string | undefined) | undefined;
}

const secrets: Secrets["Service"] = {
  // The last six bytes of a UUID are all random, and Node draws them in bulk, which makes an id far cheaper.
  random: (bytes) => (bytes <= 6 ? randomUUID().slice(36 - 2 * bytes) : randomBytes(bytes).toString("hex")),
  sha256: (text) => hash("sha256", text),
};

const layerAlarm = (alarm: (at: number) => unknown): Layer.Layer<Alarm> =>
  Layer.succeed(Alarm, {
    set: (at) =>
      Effect.tryPromise({ try: async () => void (await alarm(at)), catch: (error) => ({ message: String(error) }) }),
  });

const HttpUrl = Schema.String.check(
  Schema.makeFilter((url) => /^https?:$/.test(URL.parse(url)?.protocol ?? ""), { expected: "an http(s) URL" }),
);

const decodeRunner = decoder(
  Schema.Struct({
    runnerName: Name,
    toolsUrl: Schema.optional(HttpUrl),
    alarm: Schema.optional(Schema.declare(Predicate.isFunction, { expected: "a function" })),
  }),
  "option",
);

/** The supervisor's part of the options, checked and with its defaults. */
export const settingsIn = Effect.fnUntraced(function* (
  options: HubOptions,
): Effect.fn.Return<SupervisorSettings, Failure> {
  const { engines, runnerName, hubUrl, toolsUrl, tools = [], github, notify, alarm, ...given } = options;
  const checked = withDefaults(yield* decodeSettings(withoutUndefined(given)), hubUrl);
  return { ...checked, tools: yield* hostTools(tools) };
});

/** Checks the options, and touches nothing until the Layer that it gives is built. */
export const planHub = Effect.fnUntraced(function* (
  options: HubOptions,
): Effect.fn.Return<Layer.Layer<Supervisor | Engines, Failure, Store | Runners>, Failure> {
  const { engines = {}, runnerName = "embedded", hubUrl, toolsUrl, github, notify, alarm } = options;
  const settings = yield* settingsIn(options);
  const connectors = yield* planConnectors({ github, notify });
  yield* decodeRunner({ runnerName, toolsUrl, alarm });
  yield* checkEngines(engines);

  const start = Effect.gen(function* () {
    const outside = yield* Runners;
    const door = yield* Deferred.make<RunnerDoor>();
    const ports = Layer.mergeAll(
      connectors,
      alarm ? layerAlarm(alarm) : Layer.empty,
      Layer.succeed(Settings, settings),
      Layer.succeed(Secrets, secrets),
      Layer.succeed(Runners, { listen: (open) => Effect.andThen(Deferred.succeed(door, open), outside.listen(open)) }),
    );
    const supervisor = Context.get(yield* Layer.build(Layer.provide(Layer.fresh(Supervisor.layer), ports)), Supervisor);
    const embedded = yield* makeEngines({
      supervisor,
      door: yield* Deferred.await(door),
      name: runnerName,
      // A hub's lease lasts three intervals.
      lapseMs: 4 * settings.timings.leaseEveryMs,
      toolsUrl: () => toolsUrl ?? hubUrl?.()?.concat("/mcp"),
    });
    yield* embedded.add(engines);
    return Context.add(Context.make(Supervisor, yield* drainOnClose(supervisor)), Engines, embedded);
  });
  return Layer.effectContext(start);
});

/**
 * What `createWarden` and `runwarden up` run. It also uses an IssueTracker or a Notifier that you provide, and the
 * verdict packages' policy references, such as `CurrentRunPolicy`. Its own options win over those, key by key.
 *
 * @example
 * ```ts
 * const hub = layerHub().pipe(Layer.provide([Sqlite.layer({ path: "warden.db" }), Runners.layerNone]));
 * const status = Supervisor.use((supervisor) => supervisor.call("status", owner, {})).pipe(Effect.provide(hub));
 * ```
 */
export const layerHub = (options: HubOptions = {}): Layer.Layer<Supervisor, Failure, Store | Runners> =>
  Layer.unwrap(planHub(options));
