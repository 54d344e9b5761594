import * as Schema from "effect/Schema";
import { messageEvents, messageStates } from "./message.ts";
import type * as Plain from "./plain.ts";
import { attemptResults } from "./tiers.ts";

const Flag = Schema.optional(Schema.NullOr(Schema.Boolean));
const Name = Schema.optional(Schema.NullOr(Schema.String));

const Tier = Schema.NonEmptyString;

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

export type MessageFacts = Plain.MessageFacts;
export const MessageFacts = Schema.Struct({
  state: MessageState,
  queuedAt: Schema.Finite,
  stateAt: Schema.Finite,
  expiresAt: Schema.Finite,
  confirms: Flag,
  doubted: Flag,
}) satisfies Schema.Codec<MessageFacts>;
