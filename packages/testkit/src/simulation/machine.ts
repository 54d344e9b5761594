/** One process, with its own scheduler and clock. A crash only stops its events, so no finalizer runs. */
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import type * as Fiber from "effect/Fiber";
import * as Logger from "effect/Logger";
import * as Random from "effect/Random";
import * as Scheduler from "effect/Scheduler";
import type { World } from "./world.ts";

export interface Machine {
  readonly name: string;
  readonly alive: () => boolean;
  readonly awake: () => boolean;
  /** A timer of this process. Returns what cancels it. */
  readonly after: (ms: number, work: () => void) => () => void;
  readonly fork: <A, E>(effect: Effect.Effect<A, E>) => Fiber.Fiber<A, E>;
  readonly crash: () => void;
  readonly onCrash: (listener: () => void) => void;
  /** A suspended laptop's timers stand still; a stopped process's all fire when it goes on. */
  readonly sleep: (ms: number, timersStandStill: boolean) => void;
}

export interface MachineOptions {
  /** How far its wall clock is ahead. */
  readonly skewMs?: () => number;
  readonly usesPromises?: boolean;
}

export const makeMachine = (world: World, name: string, options: MachineOptions = {}): Machine => {
  const listeners: Array<() => void> = [];
  let alive = true;
  let wakesAt = 0;
  let stoodStillMs = 0;

  const after: Machine["after"] = (ms, work) => {
    let wanted = true;
    let counted = stoodStillMs;
    const ring = (): void => {
      if (!alive || !wanted) return;
      const late = Math.max(wakesAt - world.now(), ms > 0 ? stoodStillMs - counted : 0);
      counted = stoodStillMs;
      if (late > 0) world.after(late, ring);
      else {
        if (options.usesPromises) world.stirred();
        work();
      }
    };
    if (Number.isFinite(ms)) world.after(ms, ring);
    return () => {
      wanted = false;
    };
  };

  const millis = (): number => world.now() + (options.skewMs?.() ?? 0);
  const nanos = (): bigint => BigInt(Math.round(millis())) * 1_000_000n;
  const monotonic = (): bigint => BigInt(Math.round(world.now() - stoodStillMs)) * 1_000_000n;
  const clock: Clock.Clock = {
    currentTimeMillisUnsafe: millis,
    currentTimeMillis: Effect.sync(millis),
    currentTimeNanosUnsafe: nanos,
    currentTimeNanos: Effect.sync(nanos),
    monotonicTimeNanosUnsafe: monotonic,
    monotonicTimeNanos: Effect.sync(monotonic),
    sleep: (duration) =>
      Effect.callback((resume) => Effect.sync(after(Duration.toMillis(duration), () => resume(Effect.void)))),
  };

  const complain = (cause: Cause.Cause<unknown>): void => {
    if (alive && Cause.hasDies(cause)) world.violate("nothing throws", `${name}: ${Cause.pretty(cause)}`);
  };
  const logger = Logger.make(({ message, cause }) => {
    if (alive) world.note(name, String(message));
    complain(cause);
  });
  const fork = Effect.runForkWith(
    Context.make(Clock.Clock, clock).pipe(
      Context.add(Scheduler.Scheduler, new Scheduler.MixedScheduler("async", (work) => after(0, work))),
      Context.add(Logger.CurrentLoggers, new Set([logger])),
      Context.add(Random.Random, {
        nextDoubleUnsafe: world.dice.next,
        nextIntUnsafe: () => world.dice.between(0, 2 ** 31),
      }),
    ),
  );

  return {
    name,
    after,
    alive: () => alive,
    awake: () => alive && world.now() >= wakesAt,
    fork: (effect) => {
      if (options.usesPromises) world.stirred();
      return fork(Effect.tapCause(effect, (cause) => Effect.sync(() => complain(cause))));
    },
    crash: () => {
      alive = false;
      for (const listener of listeners.splice(0)) listener();
    },
    onCrash: (listener) => void listeners.push(listener),
    sleep: (ms, timersStandStill) => {
      if (world.now() < wakesAt) return;
      wakesAt = world.now() + ms;
      if (timersStandStill) stoodStillMs += ms;
    },
  };
};
