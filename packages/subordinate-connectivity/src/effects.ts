import type { TimeInput } from "@runwarden/run-health/plain";
import * as Clock from "effect/Clock";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Plain from "./plain.ts";
import { withDefaults } from "./policy.ts";

/** The settings that these Effects and a hub read. Provide any part; a policy given to one call overrides it. */
export const CurrentConnectivityPolicy: Context.Reference<Partial<Plain.ConnectivityPolicy>> = Context.Reference(
  "@runwarden/subordinate-connectivity/CurrentConnectivityPolicy",
  { defaultValue: (): Partial<Plain.ConnectivityPolicy> => ({}) },
);

const judgeNow = <A>(
  overrides: Partial<Plain.ConnectivityPolicy> | undefined,
  verdict: (now: number, policy: Plain.ConnectivityPolicy) => A,
): Effect.Effect<A> =>
  Effect.zipWith(Clock.currentTimeMillis, CurrentConnectivityPolicy, (now, provided) =>
    verdict(now, withDefaults(overrides, withDefaults(provided))),
  );

/** Whether an agent can take work, and if not, why and what to do. */
export const connectivity = (
  facts: Plain.ConnectivityFacts<TimeInput>,
  overrides?: Partial<Plain.ConnectivityPolicy>,
): Effect.Effect<Plain.Connectivity> => judgeNow(overrides, (now, policy) => Plain.connectivity(facts, now, policy));

/** The `canWork` of `connectivity`. An Effect is always truthy: outside Effect code, import this from `./plain`. */
export const canWork = (facts: Plain.ConnectivityFacts<TimeInput>): Effect.Effect<boolean> =>
  Effect.map(Clock.currentTimeMillis, (now) => Plain.canWork(facts, now));

/** What would happen to new work now: it starts, queues or is refused. */
export const admit = (
  facts: Plain.AdmissionFacts<TimeInput>,
  overrides?: Partial<Plain.ConnectivityPolicy>,
): Effect.Effect<Plain.Admission> => judgeNow(overrides, (now, policy) => Plain.admit(facts, now, policy));

/** Whether one agent may lead another. */
export const leadVerdict = (...args: Parameters<typeof Plain.leadVerdict>): Effect.Effect<Plain.LeadVerdict> =>
  Effect.sync(() => Plain.leadVerdict(...args));

/** Whether the target is the agent itself or a direct subordinate. */
export const reaches = (agentId: string, target: Plain.GraphAgent): Effect.Effect<boolean> =>
  Effect.sync(() => Plain.reaches(agentId, target));
