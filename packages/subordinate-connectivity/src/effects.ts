import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";
import { resolvePolicy } from "./policy.ts";

/** Provide any part of the policy. Options given to one call override it. */
export const CurrentConnectivityPolicy: Context.Reference<Plain.ConnectivityOptions> =
  Context.Reference<Plain.ConnectivityOptions>("@runwarden/subordinate-connectivity/CurrentConnectivityPolicy", {
    defaultValue: () => ({}),
  });

const withPolicy = <A>(
  options: Plain.ConnectivityOptions | undefined,
  decide: (now: number, policy: Plain.ConnectivityPolicy) => A,
): Effect.Effect<A> =>
  Effect.zipWith(Clock.currentTimeMillis, CurrentConnectivityPolicy, (now, provided) =>
    decide(now, resolvePolicy(options, resolvePolicy(provided))),
  );

export const connectivity = (
  facts: Plain.ConnectivityFacts,
  options?: Plain.ConnectivityOptions,
): Effect.Effect<Plain.Connectivity> => withPolicy(options, (now, policy) => Plain.connectivity(facts, now, policy));

export const canWork = (facts: Plain.ConnectivityFacts): Effect.Effect<boolean> =>
  Effect.map(Clock.currentTimeMillis, (now) => Plain.canWork(facts, now));

export const admit = (
  facts: Plain.AdmissionFacts,
  options?: Plain.ConnectivityOptions,
): Effect.Effect<Plain.Admission> => withPolicy(options, (now, policy) => Plain.admit(facts, now, policy));

export const leadVerdict = (...args: Parameters<typeof Plain.leadVerdict>): Effect.Effect<Plain.LeadVerdict> =>
  Effect.sync(() => Plain.leadVerdict(...args));

export const reaches = (agentId: string, target: Plain.GraphAgent): Effect.Effect<boolean> =>
  Effect.sync(() => Plain.reaches(agentId, target));
