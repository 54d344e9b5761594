import type { Input, Operation, Output } from "@runwarden/protocol";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import { type Hosted, makeHosted } from "./admin/hosted.ts";
import { adoptToken, authenticate } from "./admin/tokens.ts";
import { filingKind } from "./filings/filing-kind.ts";
import { Dispatcher, makeDispatcher } from "./kernel/dispatcher.ts";
import { makeHub, ThisHub } from "./kernel/hub.ts";
import type { Kinds } from "./kernel/lane.ts";
import { Settings, type SupervisorSettings, settingsInForce } from "./kernel/settings.ts";
import type { UseCase } from "./kernel/transaction.ts";
import { notificationKind, reminderKind } from "./marks/notifications.ts";
import { Alarm } from "./ports/alarm.ts";
import { type Failure, fail } from "./ports/failures.ts";
import type { Principal } from "./ports/principal.ts";
import { Runners } from "./ports/runners.ts";
import type { Secrets } from "./ports/secrets.ts";
import type { Changed, Store, StoreError } from "./ports/store.ts";
import { serveRunner } from "./runners/session.ts";
import { guarded } from "./tools/operation-guard.ts";
import { startBackground } from "./upkeep/background.ts";
import { makePresence } from "./upkeep/presence.ts";
import { makeWakeUps } from "./upkeep/wake-ups.ts";
import { useCases } from "./use-cases.ts";
import { delivery } from "./work/delivery.ts";
import { orders } from "./work/orders.ts";

const asFailure = (error: Failure | StoreError): Failure =>
  error._tag === "StoreError" ? fail("unavailable", `The store did not confirm this: ${error.message}`) : error;

const outboxKinds: Kinds = {
  command: orders,
  message: delivery,
  filing: filingKind,
  notification: notificationKind,
  reminder: reminderKind,
};

const make = Effect.gen(function* () {
  const hub = yield* ThisHub;
  const outer = yield* Effect.context<never>();
  const alarm = Context.getOrUndefined(outer, Alarm);
  const wakeUps = alarm && (yield* makeWakeUps(alarm));
  const presence = yield* makePresence(alarm !== undefined);
  const dispatcher = yield* makeDispatcher(outboxKinds, presence.observed, wakeUps?.within);
  const sweepNow = yield* startBackground(presence, dispatcher, wakeUps);
  const services = Context.add(Context.make(ThisHub, hub), Dispatcher, dispatcher);
  const run = <A>(useCase: UseCase<A, Dispatcher>): Effect.Effect<A, Failure> =>
    Effect.provideContext(Effect.mapError(useCase, asFailure), services);

  yield* (yield* Runners).listen({
    authenticate: (token) =>
      Effect.filterOrFail(
        run(authenticate(token)),
        (principal) => principal.kind === "runner",
        () =>
          fail("unauthorized", `A runner needs a runner's token. Make one with: ${hub.settings.command} token create`),
      ),
    serve: (principal, channel) =>
      Effect.provideService(serveRunner(principal, channel, dispatcher.wakeWaiting), ThisHub, hub),
  });

  return Supervisor.of({
    call: (operation, principal, input) =>
      run(
        Effect.flatMap(presence.observed, () => guarded(operation, principal, useCases[operation](principal, input))),
      ),
    authenticate: (token) => run(authenticate(token)),
    adoptToken: (token, kind, name) => run(Effect.asVoid(adoptToken(token, kind, name))),
    reconfigure: (settings) =>
      Effect.map(
        Effect.provideContext(Effect.provideService(settingsInForce, Settings, settings), outer),
        (inForce) => {
          hub.settings = inForce;
        },
      ),
    hosted: makeHosted((useCase) => run(Effect.andThen(presence.observed, useCase))),
    watch: hub.store.watch,
    sweep: run(sweepNow),
  });
});

export class Supervisor extends Context.Service<
  Supervisor,
  {
    /** `input` must already be decoded by the operation's Schema. */
    readonly call: <O extends Operation>(
      operation: O,
      principal: Principal,
      input: Input<O>,
    ) => Effect.Effect<Output<O>, Failure>;
    readonly authenticate: (token: string) => Effect.Effect<Principal, Failure>;
    /** Stores the hash of a token that the caller made. */
    readonly adoptToken: (token: string, kind: "owner" | "runner", name: string) => Effect.Effect<void, Failure>;
    /** What `warden.track` and a function's `inbox` are built on. */
    readonly hosted: Hosted;
    readonly watch: (listener: (changed: ReadonlyArray<Changed>) => void) => Effect.Effect<void, never, Scope.Scope>;
    /** Replaces the settings, and stops nothing. Intervals that are already running keep their pace. */
    readonly reconfigure: (settings: SupervisorSettings) => Effect.Effect<void>;
    /** Sweeps now, instead of at the next interval. With an `Alarm`, it also sends what is due and sets that again. */
    readonly sweep: Effect.Effect<void, Failure>;
  }
>()("@runwarden/supervisor/Supervisor") {
  /**
   * Reads the `Settings` reference, and uses an `IssueTracker`, a `Notifier` and an `Alarm` if they are provided. The
   * lease, the sweeper and the outbox run for as long as the Layer lives.
   */
  static readonly layer: Layer.Layer<Supervisor, Failure, Store | Runners | Secrets> = Layer.effect(
    Supervisor,
    make.pipe(Effect.mapError(asFailure), Effect.provideServiceEffect(ThisHub, makeHub)),
  );
}
