import * as Schema from "effect/Schema";
import { connectivityStates } from "./connectivity.ts";
import type * as Plain from "./plain.ts";

const maybe = <S extends Schema.Top>(schema: S): Schema.optional<Schema.NullOr<S>> =>
  Schema.optional(Schema.NullOr(schema));
const Amount = Schema.Finite.check(Schema.isGreaterThanOrEqualTo(0));

const Budget = Schema.Struct({
  spent: Amount,
  spendCeiling: maybe(Amount),
  tokens: Amount,
  tokenCeiling: maybe(Amount),
  enforced: Schema.Boolean,
}) satisfies Schema.Codec<Plain.Budget>;

export type ConnectivityFacts = Plain.ConnectivityFacts;
export const ConnectivityFacts = Schema.Struct({
  requiresRunner: Schema.Boolean,
  registered: Schema.Boolean,
  relayConnected: Schema.Union([Schema.Boolean, Schema.Literal("unknown")]),
  node: maybe(Schema.String),
  runnerVersion: maybe(Schema.String),
  lastSeenAt: maybe(Schema.Finite),
  pinnedNode: maybe(Schema.String),
  liveNodeExcludedByPin: maybe(Schema.String),
  budget: maybe(Budget),
  engine: maybe(Schema.Literals(["ready", "missing", "signed-out", "not-offered"])),
  engineName: maybe(Schema.String),
  folderMissing: maybe(Schema.String),
  incompatible: maybe(Schema.Boolean),
  unresponsive: maybe(Schema.Boolean),
  blocked: maybe(Schema.String),
}) satisfies Schema.Codec<ConnectivityFacts>;

export type ConnectivityState = Plain.ConnectivityState;
export const ConnectivityState = Schema.Literals(connectivityStates);

export type AdmissionFacts = Plain.AdmissionFacts;
export const AdmissionFacts = Schema.Struct({
  ...ConnectivityFacts.fields,
  busy: maybe(Schema.Boolean),
  queued: maybe(Schema.Natural),
}) satisfies Schema.Codec<AdmissionFacts>;
