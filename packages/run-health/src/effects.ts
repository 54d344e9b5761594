import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";

/** The thresholds that these Effects and a hub read. Provide any part; the rest keeps its defaults. */
export const CurrentRunPolicy: Context.Reference<Partial<Plain.RunPolicy>> = Context.Reference(
  "@runwarden/run-health/CurrentRunPolicy",
  { defaultValue: (): Partial<Plain.RunPolicy> => ({}) },
);

const judgeNow = <A>(
  verdict: (run: Plain.RunRow, now: number, policy: Partial<Plain.RunPolicy>) => A,
  run: Plain.RunRow,
): Effect.Effect<A> =>
  Effect.zipWith(Clock.currentTimeMillis, CurrentRunPolicy, (now, policy) => verdict(run, now, policy));

/** Is this run working, waiting, stalled, unknown or ended, and does it need a person? */
export const runHealth = (run: Plain.RunRow): Effect.Effect<Plain.RunVerdict> => judgeNow(Plain.runHealth, run);

/** Whether `runHealth` says `stalled`. An Effect is always truthy: outside Effect code, import this from `./plain`. */
export const isStalled = (run: Plain.RunRow): Effect.Effect<boolean> => judgeNow(Plain.isStalled, run);

/** The ending that may be inferred for an abandoned run, or null. */
export const sweepRun = (run: Plain.RunRow): Effect.Effect<ReturnType<typeof Plain.sweepRun>> =>
  judgeNow(Plain.sweepRun, run);
