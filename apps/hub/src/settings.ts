import { defaultDeliveryPolicy } from "@runwarden/delivery-resilience/plain";
import { RunPolicyOverrides } from "@runwarden/run-health";
import type { SupervisorSettings } from "@runwarden/supervisor";
import { defaultSettings, defaultTimings } from "@runwarden/supervisor/internal";
import * as Record from "effect/Record";
import * as Schema from "effect/Schema";
import { decoder } from "./decode.ts";

const overridesOf = <Key extends string>(
  defaults: Readonly<Record<Key, number>>,
  value: Schema.Codec<number>,
): Schema.Struct<Record<Key, Schema.optionalKey<Schema.Codec<number>>>> =>
  Schema.Struct(Record.map(defaults, () => Schema.optionalKey(value)));

const isTimeZone = (timeZone: string): boolean => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
};

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0));

/** What a config file or a host may set. Whatever is left out keeps its default. */
export const WardenSettings = Schema.Struct({
  policy: Schema.optionalKey(RunPolicyOverrides),
  /** Overrides of `policy`, by a run's `agent` name. */
  agentPolicies: Schema.optionalKey(Schema.Record(Schema.String, RunPolicyOverrides)),
  delivery: Schema.optionalKey(overridesOf(defaultDeliveryPolicy, Count)),
  /** Never zero: a loop would spin. */
  timings: Schema.optionalKey(overridesOf(defaultTimings, Schema.Int.check(Schema.isGreaterThan(0)))),
  maxQueuedRuns: Schema.optionalKey(Count),
  /** The owner's. Without it, times are relative. */
  timeZone: Schema.optionalKey(
    Schema.String.check(Schema.makeFilter(isTimeZone, { expected: "an IANA time zone, such as Europe/Paris" })),
  ),
  /** How printed commands spell the program. */
  command: Schema.optionalKey(Schema.NonEmptyString),
});
export type WardenSettings = typeof WardenSettings.Type;

export const decodeSettings = decoder(WardenSettings, "option");

export const withDefaults = (settings: WardenSettings, hubUrl = defaultSettings.hubUrl): SupervisorSettings => ({
  ...defaultSettings,
  ...settings,
  timings: { ...defaultTimings, ...settings.timings },
  hubUrl,
});
