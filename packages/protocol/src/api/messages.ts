import { MessageState } from "@runwarden/delivery-resilience";
import * as Schema from "effect/Schema";
import { TierAttempt } from "../command.ts";
import { Count, Id, Name, textUpTo } from "../names.ts";

export const Sending = Schema.Struct({
  to: textUpTo("idCharacters"),
  text: textUpTo("messageCharacters"),
  /** A repeat with the same sender, recipient and key returns the same message. */
  key: Schema.optionalKey(textUpTo("titleCharacters")),
  /** Use this tier and no other. */
  via: Schema.optionalKey(Name),
  expiresInMs: Schema.optionalKey(Count),
});

export const MessageView = Schema.Struct({
  id: Id,
  to: Name,
  from: Schema.NullOr(Name),
  /** Tells what the owner sent from Runwarden's own notices, which have no `from` either. */
  byOwner: Schema.Boolean,
  state: MessageState,
  /** What to tell the sender. */
  sentence: Schema.String,
  needsYou: Schema.Boolean,
  /** False once it is written to a tier that cannot confirm. */
  confirms: Schema.Boolean,
  dropped: Schema.Boolean,
  /** It needs a person or was dropped, and its recipient is still there. */
  canRetry: Schema.Boolean,
  canDrop: Schema.Boolean,
  /** A retry could give its recipient a second copy. */
  mayHaveArrived: Schema.Boolean,
  /** The start of the text, as a quotation. */
  excerpt: Schema.String,
  run: Schema.NullOr(Id),
  queuedAt: Schema.Finite,
  attempts: Schema.Array(Schema.Struct({ ...TierAttempt.fields, at: Schema.Finite })),
});
export type MessageView = typeof MessageView.Type;

/** With its whole text. */
export const MessageDetail = Schema.Struct({ ...MessageView.fields, text: Schema.String });

export const MessageRef = Schema.Struct({ message: Id });

export const MessageQuery = Schema.Struct({
  to: Schema.optionalKey(Name),
  /** Also the newest consumed and dropped ones. */
  all: Schema.optionalKey(Schema.Boolean),
});
