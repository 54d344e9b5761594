import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

/** The thresholds that these programs read. Provide any subset; the rest keep their defaults. */
export const CurrentRunPolicy: Context.Reference<Partial<Plain.RunPolicy>> = Context.Reference<
  Partial<Plain.RunPolicy>
>("@runwarden/run-health/CurrentRunPolicy", { defaultValue: () => Plain.defaultRunPolicy });

const judged = <A>(
  verdict: (run: Plain.RunFacts, now: number, policy: Partial<Plain.RunPolicy>) => A,
  run: Plain.RunFacts,
): Effect.Effect<A> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) => Effect.map(CurrentRunPolicy, (policy) => verdict(run, now, policy)));

/** Is this run working, waiting, stalled, unknown or ended, and does it need a person? */
export const runHealth = (run: Plain.RunFacts): Effect.Effect<Plain.RunVerdict> => judged(Plain.runHealth, run);

/** An Effect is always truthy: outside Effect code, import this from `./plain`. */
export const isStalled = (run: Plain.RunFacts): Effect.Effect<boolean> => judged(Plain.isStalled, run);

/** The ending that may be inferred for an abandoned run, or null. */
export const sweepRun = (run: Plain.RunFacts): Effect.Effect<ReturnType<typeof Plain.sweepRun>> =>
  judged(Plain.sweepRun, run);
