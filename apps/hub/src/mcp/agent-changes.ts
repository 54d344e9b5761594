import type { Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";

/** Opens whenever an agent changes, and so perhaps its tools. Its reader closes it. */
export const agentChanges = Effect.fnUntraced(function* (
  supervisor: Supervisor["Service"],
): Effect.fn.Return<Latch.Latch, never, Scope.Scope> {
  const changed = Latch.makeUnsafe();
  yield* supervisor.watch((records) => {
    if (records.some(({ collection }) => collection === "agents")) changed.openUnsafe();
  });
  return changed;
});
