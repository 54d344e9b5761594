import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";

/**
 * For a host that sleeps between calls. A hub that has one keeps no timer, and takes no pause for a gap in its watch.
 */
export class Alarm extends Context.Service<
  Alarm,
  {
    /** Has the host call `sweep` at this time, in epoch milliseconds, in place of any time that it was given before. */
    readonly set: (at: number) => Effect.Effect<void, { readonly message: string }>;
  }
>()("@runwarden/supervisor/Alarm") {}
