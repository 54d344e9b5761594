import { CurrentDeliveryPolicy } from "@runwarden/delivery-resilience";
import type { DeliveryPolicy } from "@runwarden/delivery-resilience/plain";
import { CurrentRunPolicy } from "@runwarden/run-health";
import type { RunPolicy } from "@runwarden/run-health/plain";
import { CurrentConnectivityPolicy } from "@runwarden/subordinate-connectivity";
import type { ConnectivityPolicy } from "@runwarden/subordinate-connectivity/plain";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import type { CallableTool } from "../ports/tool.ts";

const second = 1_000;
const minute = 60 * second;
const hour = 60 * minute;

/** The supervisor's own intervals, in milliseconds. */
export const defaultTimings = {
  sweepEveryMs: minute,
  /** A hub's lease lasts three of these. */
  leaseEveryMs: 5 * second,
  /** A runner is offline after three of these without a round trip. */
  pingEveryMs: 30 * second,
  heartbeatEveryMs: 30 * second,
  /** How long a runner has to answer a command. */
  commandTimeoutMs: minute,
  /** How long a runner has to answer a live look. */
  lookTimeoutMs: 3 * second,
  /** How long a cancelled process has before it is killed. */
  stopGraceMs: 10 * second,
  /** An order that a runner has not taken for this long raises a mark. */
  commandOverdueMs: 5 * minute,
  /** The outbox waits this long after a first attempt, and twice as long after each further one, up to the cap. */
  retryBaseMs: second,
  retryMaxMs: 30 * second,
  messageExpiryMs: 24 * hour,
  /** How long a swept run keeps its mark. */
  sweptMarkMs: 24 * hour,
  /** How long an agent's call waits for its issue to be filed. */
  filingWaitMs: 5 * second,
  /** How long an issue whose creation went unanswered gets to appear in GitHub's listing. */
  filingLagMs: minute,
  /** A mark that is still open this long after its notification is notified once more. */
  remindAfterMs: hour,
  /** How long after a run has ended its events, answer and evidence are kept. */
  keepEventsMs: 30 * 24 * hour,
};

export type Timings = typeof defaultTimings;

export interface SupervisorSettings {
  readonly policy: Partial<RunPolicy>;
  /** Overrides of `policy`, by a run's `agent` name. */
  readonly agentPolicies: Readonly<Record<string, Partial<RunPolicy>>>;
  readonly delivery: Partial<DeliveryPolicy>;
  readonly timings: Timings;
  readonly connectivity: Partial<ConnectivityPolicy>;
  /** In place of `connectivity.maxQueued`. */
  readonly maxQueuedRuns?: number | undefined;
  /** The owner's IANA zone. Without it, times are relative. */
  readonly timeZone?: string | undefined;
  /** How printed commands spell the program. */
  readonly command: string;
  /** The host's own, from `hostTools`. */
  readonly tools: ReadonlyArray<CallableTool>;
  /** Where runners dial this hub, once it listens. */
  readonly hubUrl: () => string | undefined;
}

export const defaultSettings: SupervisorSettings = {
  policy: {},
  agentPolicies: {},
  delivery: {},
  timings: defaultTimings,
  connectivity: {},
  command: "runwarden",
  tools: [],
  hubUrl: () => undefined,
};

export const Settings: Context.Reference<SupervisorSettings> = Context.Reference("@runwarden/supervisor/Settings", {
  defaultValue: () => defaultSettings,
});

/** The settings on top of the verdict packages' own references, so that a host's verdicts and its hub's agree. */
export const settingsInForce: Effect.Effect<SupervisorSettings> = Effect.gen(function* () {
  const settings = yield* Settings;
  const { maxQueuedRuns: maxQueued } = settings;
  return {
    ...settings,
    policy: { ...(yield* CurrentRunPolicy), ...settings.policy },
    delivery: { ...(yield* CurrentDeliveryPolicy), ...settings.delivery },
    connectivity: {
      ...(yield* CurrentConnectivityPolicy),
      ...settings.connectivity,
      ...(maxQueued !== undefined && { maxQueued }),
    },
  };
});

export const policyFor = (settings: SupervisorSettings, agent: string | null | undefined): Partial<RunPolicy> =>
  agent && Object.hasOwn(settings.agentPolicies, agent)
    ? { ...settings.policy, ...settings.agentPolicies[agent] }
    : settings.policy;

/** Often enough for the strictest policy, so that shortening a threshold cannot make a live run look silent. */
export const heartbeatEveryMs = (settings: SupervisorSettings): number => {
  const policies = [settings.policy, ...Object.values(settings.agentPolicies)];
  const thresholds = policies.map((policy) => (policy.stalledAfterMs ?? Number.POSITIVE_INFINITY) / 4);
  return Math.max(10, Math.floor(Math.min(settings.timings.heartbeatEveryMs, ...thresholds)));
};
