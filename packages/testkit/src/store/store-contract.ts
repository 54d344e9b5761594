import { Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type * as Layer from "effect/Layer";
import type { Check } from "../check.ts";
import { commitClauses } from "./commit-clauses.ts";
import { scanCheckClauses } from "./scan-check-clauses.ts";
import { scanClauses } from "./scan-clauses.ts";
import { watchClauses } from "./watch-clauses.ts";

/** What the supervisor relies on from a Store. Each check builds `layer` anew, and must get an empty store from it. */
export const storeContract = <E>(layer: Layer.Layer<Store, E>): ReadonlyArray<Check> =>
  Object.entries({ ...commitClauses, ...scanClauses, ...scanCheckClauses, ...watchClauses }).map(([name, clause]) => ({
    name,
    run: () =>
      Store.use((store) => Effect.gen(() => clause(store))).pipe(
        Effect.scoped,
        Effect.timeoutOrElse({
          duration: "30 seconds",
          orElse: () => Effect.die(new Error("The store did not answer, or did not tell a watcher, within 30 s")),
        }),
        Effect.provide(layer),
        Effect.runPromise,
      ),
  }));
