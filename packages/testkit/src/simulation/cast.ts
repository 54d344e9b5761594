/** Who takes part, and under which limits. The limits are short, so that a few virtual minutes cross all of them. */
import type { Engine } from "@runwarden/runner-core";
import type { SupervisorSettings } from "@runwarden/supervisor";
import { defaultSettings, defaultTimings } from "@runwarden/supervisor/internal";

export interface Role {
  readonly agent: string;
  readonly input: Engine["input"];
  readonly runner: string;
  readonly lead?: string;
  readonly recover?: boolean;
}

export const roles = [
  { agent: "lead", input: "turns", runner: "north" },
  { agent: "coder", input: "turns", runner: "south", lead: "lead", recover: true },
  { agent: "script", input: "objective", runner: "north", lead: "lead" },
  { agent: "shell", input: "terminal", runner: "south" },
] as const satisfies ReadonlyArray<Role>;

/** Nobody addresses it. Its name begins with that of an agent that the owner may remove. */
export const bystander = "coder-prod";

export const second = 1_000;
export const minute = 60 * second;

export const policy = {
  stalledAfterMs: 2 * minute,
  quietAfterMs: 2 * minute,
  probeGraceMs: 30 * second,
  operationBudgetMs: minute,
  operationGraceMs: 30 * second,
  parkGraceMs: 2 * minute,
  parkLimitMs: 4 * minute,
  longQuietMs: 3 * minute,
  cancelGraceMs: minute,
  sweepAfterMs: 4 * minute,
  sweepGraceMs: minute,
  recoveryWaitMs: 30 * second,
};

export const settings: SupervisorSettings = {
  ...defaultSettings,
  policy,
  delivery: { queuedOverdueMs: 3 * minute, sentOverdueMs: minute, acceptedOverdueMs: 2 * minute },
  timings: {
    ...defaultTimings,
    sweepEveryMs: 20 * second,
    pingEveryMs: 15 * second,
    heartbeatEveryMs: 15 * second,
    commandTimeoutMs: 20 * second,
    commandOverdueMs: 2 * minute,
  },
};
