import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { closedStatuses, healths, probeResults, processStates, recoverySteps } from "./facts.ts";
import type * as Plain from "./plain.ts";

export const ClosedStatus = Schema.Literals(closedStatuses);
export type ClosedStatus = Plain.ClosedStatus;

export const Health = Schema.Literals(healths);
export type Health = Plain.Health;

const ProbeResult = Schema.Literals(probeResults);
const ProcessState = Schema.Literals(processStates);
const RecoveryStepName = Schema.Literals(recoverySteps);

const Time = Schema.Finite;
const Millis = Schema.Finite.check(Schema.isGreaterThanOrEqualTo(0));
const text = Schema.optional(Schema.String);
const flag = Schema.optional(Schema.Boolean);

const eventsWith = <const Stamp extends Schema.Struct.Fields>(stamp: Stamp) => {
  const event = <const Type extends string, const Fields extends Schema.Struct.Fields>(type: Type, fields: Fields) =>
    Schema.Struct({ type: Schema.Literal(type), ...stamp, ...fields });
  const budgetMs = Schema.optional(Millis);
  return Schema.Union([
    event("queued", { streams: flag }),
    event("started", { streams: flag }),
    event("heartbeat", {}),
    event("instruction", { n: Schema.Int }),
    event("activity", { fingerprint: text, label: text }),
    event("said", { text: Schema.String }),
    event("operation_started", { id: Schema.String, name: Schema.String, budgetMs, detail: text }),
    event("operation_ended", {
      id: Schema.String,
      name: text,
      budgetMs,
      detail: text,
      failed: flag,
      exitCode: Schema.optional(Schema.Int),
    }),
    event("parked", { reason: Schema.String, until: Schema.optional(Time), id: text, detail: text, peer: text }),
    event("resumed", { id: text }),
    event("answered", { id: Schema.String, decision: Schema.Literals(["allow", "deny"]), text, by: text }),
    event("peer", { health: Health }),
    event("probe", { result: ProbeResult }),
    event("processes", { state: ProcessState }),
    event("recovery", { step: RecoveryStepName, why: Schema.String }),
    event("observer_gap", { from: Time }),
    event("clock_set_back", { from: Time }),
    event("cancel_requested", {}),
    event("ended", { status: ClosedStatus, inferred: flag, outcome: text }),
  ]);
};

export const UnstampedRunEvent: Schema.Codec<UnstampedRunEvent> = eventsWith({});
export type UnstampedRunEvent = Plain.UnstampedRunEvent;

export const RunEvent: Schema.Codec<RunEvent> = eventsWith({ at: Time });
export type RunEvent = Plain.RunEvent;

const maybe = <S extends Schema.Top>(schema: S): Schema.optional<Schema.NullOr<S>> =>
  Schema.optional(Schema.NullOr(schema));

const Operation = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  detail: Schema.optionalKey(Schema.String),
  budgetMs: Schema.NullOr(Millis),
  since: Time,
  spentMs: Millis,
});

const Action = Schema.Struct({ fingerprint: Schema.String, label: Schema.optionalKey(Schema.String) });

const Gap = Schema.Struct({ from: Time, to: Time, watchedMs: Schema.optionalKey(Millis) });

const OutOfOrder = Schema.Struct({
  firstAt: Time,
  lastAliveAt: Schema.optionalKey(Time),
  lastProgressAt: Schema.optionalKey(Time),
  lastActivityAt: Schema.optionalKey(Time),
});

export const RunFacts = Schema.Struct({
  status: Schema.String,
  startedAt: maybe(Time),
  lastAliveAt: maybe(Time),
  lastProgressAt: maybe(Time),
  waitingReason: maybe(Schema.String),
  waitingUntil: maybe(Time),
  waitingSince: maybe(Time),
  cancelRequestedAt: maybe(Time),
  waitingDetail: maybe(Schema.String),
  waitingPeer: maybe(Schema.String),
  waitingIds: maybe(Schema.Array(Schema.String)),
  peerHealth: maybe(Health),
  peerSince: maybe(Time),
  streams: maybe(Schema.Boolean),
  heartbeats: maybe(Schema.Boolean),
  instruction: maybe(Schema.Finite),
  lastActivityAt: maybe(Time),
  fingerprint: maybe(Schema.String),
  repeats: maybe(Schema.Int),
  actions: maybe(Schema.Array(Action)),
  stretches: maybe(Schema.Array(Schema.Int)),
  lastAction: maybe(Schema.String),
  processes: maybe(ProcessState),
  processesAt: maybe(Time),
  recoveries: maybe(Schema.Array(RecoveryStepName)),
  operations: maybe(Schema.Array(Operation)),
  probe: maybe(ProbeResult),
  probedAt: maybe(Time),
  absences: maybe(Schema.Array(Time)),
  gaps: maybe(Schema.Array(Gap)),
  outOfOrder: maybe(OutOfOrder),
  clockSetBackAt: maybe(Time),
  unreadableTime: maybe(Schema.Boolean),
  endedAt: maybe(Time),
  outcome: maybe(Schema.String),
  inferred: maybe(Schema.Boolean),
  reopened: maybe(Schema.Boolean),
} satisfies { [Key in keyof RunFacts]-?: Schema.Codec<RunFacts[Key]> });
export type RunFacts = Plain.RunFacts;

const RunPolicy = Schema.Struct({
  stalledAfterMs: Millis,
  quietAfterMs: Millis,
  probeGraceMs: Millis,
  operationBudgetMs: Millis,
  operationGraceMs: Millis,
  parkGraceMs: Millis,
  parkLimitMs: Millis,
  interruptLimitMs: Millis,
  peerLimitMs: Millis,
  longParkMs: Millis,
  longQueueMs: Millis,
  longQuietMs: Millis,
  cancelGraceMs: Millis,
  repeatLimit: Schema.Int.check(Schema.isGreaterThan(0)),
  recoveryWaitMs: Millis,
  sweepAfterMs: Millis,
  sweepGraceMs: Millis,
  clockSkewMs: Millis,
} satisfies Record<keyof Plain.RunPolicy, Schema.Codec<number>>);

/** Any subset of the policy, as a config file or an agent gives it. */
export const RunPolicyOverrides = RunPolicy.mapFields(Struct.map(Schema.optionalKey));
export type RunPolicyOverrides = Partial<Plain.RunPolicy>;
