import type { Failure, Supervisor } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";

const graceMs = 2_000;

export const closed = (): Failure => fail("unavailable", "The hub is closed.");

/** When the scope closes, new calls are refused, and those under way get a moment to be stored and answered. */
export const drainOnClose = Effect.fnUntraced(function* (
  supervisor: Supervisor["Service"],
): Effect.fn.Return<Supervisor["Service"], never, Scope.Scope> {
  const idle = Latch.makeUnsafe(true);
  let underWay = 0;
  let closing = false;

  const leave = Effect.sync(() => {
    underWay -= 1;
    if (underWay === 0) idle.openUnsafe();
  });
  const admit = <A>(work: Effect.Effect<A, Failure>): Effect.Effect<A, Failure> =>
    Effect.suspend(() => {
      if (closing) return Effect.fail(closed());
      underWay++;
      idle.closeUnsafe();
      return Effect.ensuring(work, leave);
    });

  yield* Effect.addFinalizer(() => {
    closing = true;
    return Effect.timeoutOption(Effect.interruptible(idle.await), graceMs);
  });
  return {
    ...supervisor,
    call: (operation, principal, input) => admit(supervisor.call(operation, principal, input)),
    authenticate: (token) => admit(supervisor.authenticate(token)),
  };
});
