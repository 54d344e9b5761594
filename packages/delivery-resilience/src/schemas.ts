import * as Schema from "effect/Schema";
import { attemptResults } from "./attempt.ts";
import { messageEvents, messageStates } from "./message-state.ts";
import type * as Plain from "./plain.ts";

const Flag = Schema.optional(Schema.NullOr(Schema.Boolean));
const Name = Schema.optional(Schema.NullOr(Schema.String));

export type Tier = Plain.Tier;
export const Tier = Schema.NonEmptyString;

export type AttemptResult = Plain.AttemptResult;
export const AttemptResult = Schema.Literals(attemptResults);

export type MessageState = Plain.MessageState;
export const MessageState = Schema.Literals(messageStates);

export type MessageEvent = Plain.MessageEvent;
export const MessageEvent = Schema.Literals(messageEvents);

export type Launch = Plain.Launch;
export const Launch = Schema.Struct({
  protocol: Name,
  pty: Flag,
  channels: Flag,
  pane: Name,
}) satisfies Schema.Codec<Launch>;

export type DeliveryRequest = Plain.DeliveryRequest;
export const DeliveryRequest = Schema.Struct({
  hint: Name,
  strict: Name,
  available: Schema.Array(Tier),
}) satisfies Schema.Codec<DeliveryRequest>;

export type DeliveryPlan = Plain.DeliveryPlan;
export const DeliveryPlan = Schema.Struct({
  tiers: Schema.Array(Tier),
  skipped: Schema.Array(Schema.Struct({ tier: Tier, reason: Schema.String })),
}) satisfies Schema.Codec<DeliveryPlan>;

export type MessageFacts = Plain.MessageFacts;
export const MessageFacts = Schema.Struct({
  state: MessageState,
  queuedAt: Schema.Finite,
  stateAt: Schema.Finite,
  expiresAt: Schema.Finite,
  confirms: Flag,
  doubted: Flag,
}) satisfies Schema.Codec<MessageFacts>;

export type MessageVerdict = Plain.MessageVerdict;
export const MessageVerdict = Schema.Struct({
  expire: Schema.Boolean,
  overdue: Schema.Boolean,
  needsYou: Schema.Boolean,
  sentence: Schema.String,
}) satisfies Schema.Codec<MessageVerdict>;
