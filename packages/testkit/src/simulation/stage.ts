/** What the actors of a simulation share. */
import type { Input, Operation, Output } from "@runwarden/protocol";
import type { Failure, Principal } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { second } from "./cast.ts";
import { callHub, type Hubs } from "./hubs.ts";
import type { Ledger } from "./ledger.ts";
import { makeMachine } from "./machine.ts";
import type { World } from "./world.ts";

type Call = <O extends Operation>(
  operation: O,
  principal: Principal,
  input: Input<O>,
) => Effect.Effect<Output<O>, Failure>;

export interface Stage {
  readonly world: World;
  readonly ledger: Ledger;
  readonly call: Call;
  /** Asks again until a hub accepts or refuses. */
  readonly insist: Call;
  /** Runs a client, which no fault touches. The simulation does not end before it has. */
  readonly act: (client: Effect.Effect<unknown, Failure>) => void;
  readonly background: (client: Effect.Effect<unknown>) => void;
}

export const makeStage = (world: World, ledger: Ledger, hubs: Hubs): Stage => {
  const clients = makeMachine(world, "client");
  const call: Call = (operation, principal, input) => callHub(world, hubs, operation, principal, input);
  const insist: Call = (operation, principal, input) =>
    Effect.catchIf(
      call(operation, principal, input),
      ({ code }) => code === "unavailable",
      () => Effect.flatMap(Effect.sleep(3 * second), () => insist(operation, principal, input)),
    );
  return {
    world,
    ledger,
    call,
    insist,
    background: clients.fork,
    act: (client) => {
      ledger.busy += 1;
      clients.fork(Effect.catch(client, ({ message }) => Effect.logInfo(message))).addObserver(() => {
        ledger.busy -= 1;
      });
    },
  };
};
