import type { Agents } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { Launcher } from "../launch.ts";
import { causeOf } from "../thrown.ts";
import { type Registry, watchAttached } from "./attached-agents.ts";

/**
 * Adds the attached sessions to the configured agents. Hooks are taken only after `welcomed`, so a runner that is
 * refused its name touches nothing, and they are asked for again while a runner that it replaces still has them.
 */
export const withAttached = Effect.fnUntraced(function* (
  configured: Stream.Stream<Agents>,
  launcher: Launcher,
  registry: Registry,
  welcomed: Effect.Effect<void>,
): Effect.fn.Return<Stream.Stream<Agents>, never, Scope.Scope> {
  const attached = yield* Queue.unbounded<Agents>();
  const onChange = (agents: Agents): void => void Queue.offerUnsafe(attached, agents);
  onChange(new Map());
  let named: Agents = new Map();
  let lastCause: string | undefined;

  const watch = Effect.tryPromise({
    try: () => watchAttached({ ...registry, launcher, isConfigured: (name) => named.has(name), onChange }),
    catch: causeOf,
  });
  const complain = (cause: string): Effect.Effect<void> => {
    const known = cause === lastCause;
    lastCause = cause;
    return known ? Effect.void : Effect.logWarning(`Attached sessions are not being watched: ${cause}`);
  };
  const watching = Effect.acquireRelease(watch, (stop) => Effect.sync(stop)).pipe(
    Effect.tapError(complain),
    Effect.retry(Schedule.spaced("1 second")),
  );
  yield* Effect.forkScoped(Effect.andThen(welcomed, watching));

  return Stream.zipLatestWith(configured, Stream.fromQueue(attached), (listed, found) => {
    named = listed;
    return new Map([...found, ...listed]);
  });
});
