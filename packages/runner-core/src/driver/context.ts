import * as Effect from "effect/Effect";
import type { SessionOptions } from "../engine.ts";
import type { SpoolState } from "../spool/spool-state.ts";
import { causeOf } from "../wording.ts";

/** What a runner shares with each of its agents' drivers. */
export interface DriverContext {
  readonly spooled: SpoolState;
  readonly now: () => number;
  /** The hub's clock, on which a vendor's reset time is read: this machine's may be hours wrong. */
  readonly hubNow: () => number;
  readonly randomId: () => string;
  readonly tools: (agent: string) => SessionOptions["tools"];
  /** Runs work until it ends or the runner stops. */
  readonly fork: (work: Effect.Effect<void>) => void;
  /** An offer may have changed, or a driver become idle. */
  readonly changed: () => void;
}

/** Calls into an engine. A throw, a rejection or no answer in time fails with the cause in words. */
export const callEngine = <A>(call: () => Promise<A>, withinMs: number): Effect.Effect<A, string> =>
  Effect.tryPromise({ try: call, catch: causeOf }).pipe(
    Effect.timeoutOrElse({ duration: withinMs, orElse: () => Effect.fail(`no answer in ${withinMs / 1_000} s`) }),
  );
