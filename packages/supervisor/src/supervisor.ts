import type { Input, Operation, Output } from "@runwarden/protocol";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import { type Failure, fail } from "./failures.ts";
import { filingKind } from "./filings/filing-kind.ts";
import { Instance, makeInstance } from "./instance.ts";
import { delivery } from "./messages/delivery.ts";
import { notificationKind, reminderKind } from "./notifications/notification-kind.ts";
import { makeDispatcher } from "./outbox/dispatcher.ts";
import { Runners } from "./ports/runners.ts";
import type { Secrets } from "./ports/secrets.ts";
import type { Changed, Store, StoreError } from "./ports/store.ts";
import type { Principal } from "./principal.ts";
import { orders } from "./runners/orders.ts";
import { serveRunner } from "./runners/session.ts";
import type { UseCase } from "./store/transaction.ts";
import { adoptToken, authenticate } from "./tokens.ts";
import { guarded } from "./tools/operation-guard.ts";
import { useCases } from "./use-cases.ts";
import { startBackground } from "./watch/background.ts";
import { makePresence } from "./watch/presence.ts";

const asFailure = (error: Failure | StoreError): Failure =>
  error._tag === "StoreError" ? fail("unavailable", `The store did not confirm this: ${error.message}`) : error;

const make = Effect.gen(function* () {
  const hub = yield* Instance;
  const presence = yield* makePresence;
  const dispatcher = yield* makeDispatcher({
    command: orders,
    message: delivery,
    filing: filingKind,
    notification: notificationKind,
    reminder: reminderKind,
  });
  const sweep = yield* startBackground(presence, dispatcher);
  const run = <A>(useCase: UseCase<A>): Effect.Effect<A, Failure> =>
    Effect.provideService(Effect.mapError(useCase, asFailure), Instance, hub);

  yield* (yield* Runners).listen({
    authenticate: (token) =>
      Effect.filterOrFail(
        run(authenticate(token)),
        (principal) => principal.kind === "runner",
        () =>
          fail("unauthorized", `A runner needs a runner's token. Make one with: ${hub.settings.command} token create`),
      ),
    serve: (principal, channel) =>
      Effect.provideService(serveRunner(principal, channel, dispatcher.wakeWaiting), Instance, hub),
  });

  return Supervisor.of({
    call: (operation, principal, input) =>
      run(
        Effect.flatMap(presence.observed, () => guarded(operation, principal, useCases[operation](principal, input))),
      ),
    authenticate: (token) => run(authenticate(token)),
    adoptToken: (token, kind, name) => run(Effect.asVoid(adoptToken(token, kind, name))),
    watch: hub.store.watch,
    sweep: run(sweep),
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
    readonly watch: (listener: (changed: ReadonlyArray<Changed>) => void) => Effect.Effect<void, never, Scope.Scope>;
    /** Sweeps now, instead of at the next interval. */
    readonly sweep: Effect.Effect<void, Failure>;
  }
>()("@runwarden/supervisor/Supervisor") {
  /**
   * Reads the `Settings` reference, and uses an `IssueTracker` and a `Notifier` if they are provided. The lease, the
   * sweeper and the outbox run for as long as the Layer lives.
   */
  static readonly layer: Layer.Layer<Supervisor, Failure, Store | Runners | Secrets> = Layer.effect(
    Supervisor,
    make.pipe(Effect.mapError(asFailure), Effect.provideServiceEffect(Instance, makeInstance)),
  );
}
