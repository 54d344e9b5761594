/** New settings for a hub that runs, but for those that its loops and its runners took once, as they started. */
import type { SupervisorSettings } from "@runwarden/supervisor";
import { heartbeatEveryMs } from "@runwarden/supervisor/internal";
import * as Record from "effect/Record";

export interface Reconfigured {
  /** Settings that keep the value with which the hub started, such as `timings.pingEveryMs`. */
  readonly needRestart: ReadonlyArray<string>;
}

type Policy = SupervisorSettings["policy"];

const takenAtStart = ["sweepEveryMs", "leaseEveryMs", "pingEveryMs", "heartbeatEveryMs"] as const;

/** What can be in force of `wanted`, in a hub that began with `started`. */
export const settingsWithoutRestart = (
  started: SupervisorSettings,
  wanted: SupervisorSettings,
): Reconfigured & { readonly settings: SupervisorSettings } => {
  const needRestart = takenAtStart
    .filter((key) => wanted.timings[key] !== started.timings[key])
    .map((key) => `timings.${key}`);
  const beatMs = heartbeatEveryMs(started);

  /** A runner learns how often to beat as it connects. Under a limit of less than two beats, live runs would stall. */
  const feasible = ({ stalledAfterMs, ...rest }: Policy, old: Policy | undefined, path: string): Policy => {
    const isTooShort = stalledAfterMs !== undefined && stalledAfterMs < 2 * beatMs;
    const kept = isTooShort ? old?.stalledAfterMs : stalledAfterMs;
    if (kept !== stalledAfterMs) needRestart.push(`${path}.stalledAfterMs`);
    return kept === undefined ? rest : { ...rest, stalledAfterMs: kept };
  };

  const { sweepEveryMs, leaseEveryMs, pingEveryMs } = started.timings;
  const settings = {
    ...wanted,
    timings: { ...wanted.timings, sweepEveryMs, leaseEveryMs, pingEveryMs, heartbeatEveryMs: beatMs },
    policy: feasible(wanted.policy, started.policy, "policy"),
    agentPolicies: Record.map(wanted.agentPolicies, (policy, agent) =>
      feasible(policy, started.agentPolicies[agent], `agentPolicies.${agent}`),
    ),
  };
  return { settings, needRestart };
};
