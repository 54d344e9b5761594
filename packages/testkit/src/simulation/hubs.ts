/** Real supervisors, each a process that can die, and the calls that clients make to them. */
import type { Channel, HubFrame, Input, Operation, Output, RunnerFrame } from "@runwarden/protocol";
import {
  type Failure,
  type IssueTracker,
  type Principal,
  type RunnerDoor,
  Runners,
  Secrets,
  Settings,
  type Store,
  Supervisor,
} from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import { second, settings } from "./cast.ts";
import { digest } from "./dice.ts";
import { type Machine, makeMachine } from "./machine.ts";
import type { World } from "./world.ts";

interface Listening {
  readonly machine: Machine;
  readonly call: Supervisor["Service"]["call"];
  readonly accept: (runner: string, channel: Channel<RunnerFrame, HubFrame>, close: () => void) => void;
}

export interface HubSite {
  readonly machine: () => Machine;
  readonly listening: () => Listening | undefined;
  /** Ends the process, and starts another after that long. */
  readonly restart: (how: "crash" | "stop", afterMs: number) => void;
}

export const startHub = (
  world: World,
  name: string,
  portsOf: (machine: Machine) => Layer.Layer<Store | IssueTracker>,
): HubSite => {
  let listening: Listening | undefined;
  let downMs = second;

  const serve = Effect.fnUntraced(function* (machine: Machine) {
    let door: RunnerDoor | undefined;
    const ports = Layer.mergeAll(
      portsOf(machine),
      Layer.succeed(Secrets, { random: world.dice.hex, sha256: digest }),
      Layer.succeed(Settings, settings),
      Layer.succeed(Runners, {
        listen: (given) =>
          Effect.sync(() => {
            door = given;
          }),
      }),
    );
    const services = yield* Layer.build(Layer.provide(Supervisor.layer, ports));
    const { call } = yield* Effect.provide(Effect.service(Supervisor), services);
    const scope = yield* Scope.fork(yield* Effect.scope);
    listening = {
      machine,
      call,
      accept: (runner, channel, close) => {
        const served = door?.serve({ kind: "runner", name: runner }, channel) ?? Effect.void;
        machine.after(0, () => Fiber.runIn(machine.fork(Effect.ensuring(served, Effect.sync(close))), scope));
      },
    };
    return yield* Effect.never;
  }, Effect.scoped);

  const boot = (): { readonly machine: Machine; readonly fiber: Fiber.Fiber<never, Failure> } => {
    const machine = makeMachine(world, name);
    world.note(name, "starts");
    machine.onCrash(() => {
      listening = undefined;
      world.after(downMs, () => {
        life = boot();
      });
    });
    const fiber = machine.fork(serve(machine));
    fiber.addObserver(machine.crash);
    return { machine, fiber };
  };
  let life = boot();

  return {
    machine: () => life.machine,
    listening: () => listening,
    restart: (how, afterMs) => {
      const { machine, fiber } = life;
      downMs = afterMs;
      if (how === "crash") machine.crash();
      else machine.after(0, () => machine.fork(Fiber.interrupt(fiber)));
      world.after(afterMs, () => {
        downMs = second;
      });
    },
  };
};

export type Hubs = readonly [HubSite, ...Array<HubSite>];

const unanswered = Effect.fail(fail("unavailable", "No hub answered."));

/** One request to any hub. Its reply may be lost. */
export const callHub = <O extends Operation>(
  world: World,
  hubs: Hubs,
  operation: O,
  principal: Principal,
  input: Input<O>,
): Effect.Effect<Output<O>, Failure> =>
  Effect.callback<Output<O>, Failure>((resume) => {
    const hub = world.dice.pick(hubs).listening();
    if (!hub) return resume(unanswered);
    hub.machine.after(world.dice.between(1, 10), () =>
      hub.machine.fork(hub.call(operation, principal, input)).addObserver((exit) => {
        if (hub.machine.alive()) world.after(0, () => resume(world.mishap(0.05) ? unanswered : exit));
      }),
    );
  }).pipe(Effect.timeoutOrElse({ duration: 10 * second, orElse: () => unanswered }));
