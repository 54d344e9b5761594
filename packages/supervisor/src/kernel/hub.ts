/** What one hub process holds in memory. Nothing here coordinates hubs: the store does. */
import type { Command } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Semaphore from "effect/Semaphore";
import { IssueTracker } from "../ports/issue-tracker.ts";
import { Notifier } from "../ports/notifier.ts";
import { Secrets } from "../ports/secrets.ts";
import { Store } from "../ports/store.ts";
import { readingFormat1 } from "./format-1.ts";
import { type SupervisorSettings, settingsInForce } from "./settings.ts";

export interface Connection {
  readonly epoch: number;
  /** The hash of the token that opened it. */
  readonly token: string | undefined;
  /** Undefined when no answer came, in which case the command may still have been carried out. */
  readonly ask: (command: Command, timeoutMs: number) => Effect.Effect<CommandResult | undefined>;
  /** Has the connection check that it still has its name and its token. */
  readonly recheck: () => void;
}

export class ThisHub extends Context.Service<
  ThisHub,
  {
    readonly id: string;
    readonly store: Store["Service"];
    /** The time on the clock that all hubs share. */
    readonly now: Store["Service"]["now"];
    readonly secrets: Secrets["Service"];
    readonly tracker: IssueTracker["Service"];
    readonly notifier: Notifier["Service"] | undefined;
    /** A reload replaces them, so read them where they are used. */
    settings: SupervisorSettings;
    /** The runners that are connected to this hub, by name. */
    readonly connections: Map<string, Connection>;
    /** Takes turns on a key. It saves retries on a contended record; correctness rests on versions alone. */
    readonly inTurn: <A, E, R>(key: string, effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>;
  }
>()("@runwarden/supervisor/ThisHub") {}

/** Without the store, which a use case reaches through a `Reader` or a `Tx`. */
export type Hub = Omit<ThisHub["Service"], "store">;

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

export const makeHub: Effect.Effect<ThisHub["Service"], never, Store | Secrets> = Effect.gen(function* () {
  const secrets = yield* Secrets;
  const store = readingFormat1(yield* Store);
  const tracker = yield* Effect.serviceOption(IssueTracker);
  return {
    id: `h-${secrets.random(6)}`,
    store,
    now: store.now,
    secrets,
    tracker: Option.isSome(tracker) ? tracker.value : yield* Effect.provide(IssueTracker, IssueTracker.layerNone),
    notifier: Option.getOrUndefined(yield* Effect.serviceOption(Notifier)),
    settings: yield* settingsInForce,
    connections: new Map(),
    inTurn: makeTurns(),
  };
});
