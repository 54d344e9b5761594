/** The hub behind Promises, for hosts that do not use Effect. */
import type { Methods } from "@runwarden/protocol";
import { forEachOperation } from "@runwarden/protocol/routes";
import { type Changed, type Failure, owner, type Principal, Supervisor } from "@runwarden/supervisor";
import * as Cause from "effect/Cause";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Layer from "effect/Layer";
import * as Metric from "effect/Metric";
import * as Scope from "effect/Scope";
import { layerDatabase } from "./database.ts";
import { withoutUndefined } from "./decode.ts";
import { closed } from "./drain.ts";
import { Engines } from "./engines/embedded-runner.ts";
import { makeTracker } from "./engines/tracker.ts";
import { makeListener } from "./http/listener.ts";
import { appOnDemand } from "./http/on-demand.ts";
import { planHub, settingsIn } from "./hub.ts";
import { loggingFor } from "./logging.ts";
import { checkAdoption, hubOptionsIn, type WardenOptions } from "./options.ts";
import { performer } from "./perform.ts";
import { settingsWithoutRestart } from "./reconfigure.ts";
import { decodeSettings, withDefaults } from "./settings.ts";
import { agentTools, untilEnded, type Warden, WardenError } from "./warden.ts";

const start = Effect.fnUntraced(function* (options: WardenOptions, context: Context.Context<never>) {
  const hubOptions = yield* hubOptionsIn(options);
  const listener = yield* makeListener(options.allowedHosts ?? []);
  const hub = yield* planHub({ ...hubOptions, hubUrl: listener.url });
  if (options.listen !== undefined) yield* listener.bind(options.listen);
  // Made first so that it closes last: requests under way are answered while the hub drains.
  const http = yield* Scope.fork(yield* Effect.scope);
  const services = yield* Layer.build(
    hub.pipe(Layer.provide(listener.relay), Layer.provideMerge(layerDatabase(options.db))),
  );
  const served = yield* appOnDemand({ check: listener.check, onReload: options.onReload, context }).pipe(
    Effect.provideContext(services),
    Scope.provide(http),
  );
  yield* Scope.provide(listener.serve(Effect.map(served, ({ app }) => app)), http);

  const supervisor = Context.get(services, Supervisor);
  const subscribers = new Set<(changed: ReadonlyArray<Changed>) => void>();
  yield* supervisor.watch((changed) => {
    for (const subscriber of subscribers) subscriber(changed);
  });
  const started = yield* settingsIn({ ...hubOptions, hubUrl: listener.url });
  const reconfigure = Effect.fnUntraced(function* (given: unknown) {
    const wanted = withDefaults(yield* decodeSettings(withoutUndefined(given)), listener.url);
    const { settings, needRestart } = settingsWithoutRestart(started, { ...wanted, tools: started.tools });
    yield* supervisor.reconfigure(settings);
    return { needRestart };
  });
  const own = { engines: Context.get(services, Engines), tracker: yield* makeTracker(supervisor) };
  return { supervisor, listener, served, subscribers, reconfigure, own };
});

/**
 * Resolves once the hub is ready. It opens no port unless asked, and if it rejects, it has left nothing open.
 *
 * @example
 * ```ts
 * await using warden = await createWarden({ db: "warden.db", engines: { coder: async (text) => `Did ${text}` } });
 * const { run } = await warden.delegate({ agent: "coder", text: "fix the flaky test" });
 * console.log((await warden.untilEnded(run)).report);
 * ```
 */
export const createWarden = async (options: WardenOptions): Promise<Warden> => {
  // Its own registry, so that two wardens in one process do not add to each other's metrics.
  const context = Context.add(loggingFor({ ...options }), Metric.MetricRegistry, new Map());
  const scope = Scope.makeUnsafe();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= Effect.runPromiseWith(context)(Scope.close(scope, Exit.void)));

  const runToExit = Effect.runPromiseExitWith(context);
  const run = async <A>(work: Effect.Effect<A, Failure>): Promise<A> => {
    if (closing) throw new WardenError(closed());
    const exit = await runToExit(Effect.mapError(work, (failure) => new WardenError(failure)));
    if (Exit.isSuccess(exit)) return exit.value;
    throw Cause.hasInterruptsOnly(exit.cause) ? new WardenError(closed()) : Cause.squash(exit.cause);
  };

  const { supervisor, listener, served, subscribers, reconfigure, own } = await run(
    Scope.provide(start(options, context), scope),
  ).catch(async (error: unknown) => {
    await close();
    throw error;
  });

  const methodsFor = (principal: Principal): Methods =>
    forEachOperation<Methods>((operation) => {
      const perform = performer(supervisor, operation, "values");
      // A copy, because the store shares its documents between callers, and as JSON, to be what HTTP would give.
      return async (input: unknown = {}) =>
        JSON.parse(JSON.stringify(await run(perform(principal, withoutUndefined(input)))));
    });

  const subscribe: Warden["subscribe"] = (listen) => {
    const complain = (error: unknown): void =>
      Effect.runSyncWith(context)(Effect.logError("A subscriber threw.", Cause.die(error)));
    // Called outside the commit, which a host's code must neither slow nor break.
    const subscriber = (changed: ReadonlyArray<Changed>): void => {
      const tell = async (): Promise<void> => {
        if (!closing && subscribers.has(subscriber)) await listen(changed);
      };
      Promise.resolve().then(tell).catch(complain);
    };
    subscribers.add(subscriber);
    return () => void subscribers.delete(subscriber);
  };

  const handler: Warden["handler"] = async (request) => {
    if (!closing) return (await Effect.runPromise(served)).respond(request);
    const { code, message } = closed();
    return Response.json({ code, message }, { status: 503 });
  };

  const methods = methodsFor(owner);
  return {
    ...methods,
    as: (name) => methodsFor({ kind: "agent", name: String(name) }),
    tools: (name) => agentTools(methodsFor({ kind: "agent", name: String(name) })),
    track: async (about, work) => (await run(own.tracker.prepare(about, work)))(),
    addEngine: (name, engine) => run(own.engines.add({ [name]: engine })),
    subscribe,
    untilEnded: (id) => untilEnded({ getRun: methods.getRun, subscribe }, id),
    handler,
    listen: async (where) => ({ url: await run(listener.bind(where)) }),
    get url() {
      return closing ? undefined : listener.url();
    },
    adoptToken: (token, kind, name) =>
      run(Effect.flatMap(checkAdoption(token, kind, name), () => supervisor.adoptToken(token, kind, name))),
    reconfigure: (settings) => run(reconfigure(settings)),
    sweep: () => run(supervisor.sweep),
    close,
    [Symbol.asyncDispose]: close,
  };
};
