/** What one hub process holds in memory. Nothing here coordinates hubs: the store does. */
import type { Command, CommandResult } from "@runwarden/protocol";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Semaphore from "effect/Semaphore";
import { IssueTracker } from "./ports/issue-tracker.ts";
import { Notifier } from "./ports/notifier.ts";
import { Secrets } from "./ports/secrets.ts";
import { Store } from "./ports/store.ts";
import { Settings, type SupervisorSettings } from "./settings.ts";

export interface Connection {
  readonly epoch: number;
  /** The hash of the token that opened it. */
  readonly token: string | undefined;
  /** Undefined when no answer came, in which case the command may still have been carried out. */
  readonly ask: (command: Command, timeoutMs: number) => Effect.Effect<CommandResult | undefined>;
  /** Has the connection check that it still has its name and its token. */
  readonly recheck: () => void;
}

export class Instance extends Context.Service<
  Instance,
  {
    readonly id: string;
    readonly store: Store["Service"];
    readonly secrets: Secrets["Service"];
    readonly tracker: IssueTracker["Service"];
    readonly notifier: Notifier["Service"] | undefined;
    readonly settings: SupervisorSettings;
    /** The runners that are connected to this hub, by name. */
    readonly connections: Map<string, Connection>;
    /** How many more messages each agent may be sent before its queue is counted again. */
    readonly inboxRoom: Map<string, number>;
    /** Takes turns on a key. It saves retries on a contended record; correctness rests on versions alone. */
    readonly inTurn: <A, E, R>(key: string, effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>;
  }
>()("@runwarden/supervisor/Instance") {}

export type Hub = Instance["Service"];

const makeTurns = (): Hub["inTurn"] => {
  const turns = new Map<string, { readonly gate: Semaphore.Semaphore; users: number }>();
  return (key, effect) =>
    Effect.suspend(() => {
      const turn = turns.get(key) ?? { gate: Semaphore.makeUnsafe(1), users: 0 };
      turns.set(key, turn);
      turn.users += 1;
      return Effect.ensuring(
        turn.gate.withPermit(effect),
        Effect.sync(() => {
          turn.users -= 1;
          if (turn.users === 0) turns.delete(key);
        }),
      );
    });
};

export const makeInstance: Effect.Effect<Hub, never, Store | Secrets> = Effect.gen(function* () {
  const secrets = yield* Secrets;
  const tracker = yield* Effect.serviceOption(IssueTracker);
  return {
    id: `h-${secrets.random(6)}`,
    store: yield* Store,
    secrets,
    tracker: Option.isSome(tracker) ? tracker.value : yield* Effect.provide(IssueTracker, IssueTracker.layerNone),
    notifier: Option.getOrUndefined(yield* Effect.serviceOption(Notifier)),
    settings: yield* Settings,
    connections: new Map(),
    inboxRoom: new Map(),
    inTurn: makeTurns(),
  };
});
