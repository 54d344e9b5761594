/** `sent` is written but unconfirmed; `accepted`, held by the engine; `consumed`, given to the model. */
export const messageStates = ["queued", "sent", "accepted", "consumed", "failed", "expired"] as const;
export type MessageState = (typeof messageStates)[number];

/** `dropped` is proof that a written message was not consumed. `retried` is a person's order to send it again. */
export const messageEvents = ["sent", "accepted", "consumed", "failed", "expired", "dropped", "retried"] as const;
export type MessageEvent = (typeof messageEvents)[number];

const transitions: Record<MessageEvent, readonly [to: MessageState, from: ReadonlyArray<MessageState>]> = {
  sent: ["sent", ["queued"]],
  accepted: ["accepted", ["queued", "sent"]],
  consumed: ["consumed", messageStates],
  failed: ["failed", ["queued", "sent", "accepted"]],
  expired: ["expired", ["queued"]],
  dropped: ["queued", ["sent", "accepted"]],
  retried: ["queued", ["sent", "accepted", "failed", "expired"]],
};

/**
 * Receipts only move forward, so they may arrive twice or out of order; an event that does not apply changes nothing.
 * `consumed` is final, and corrects `failed` or `expired`.
 */
export const nextMessageState = (state: MessageState, event: MessageEvent): MessageState => {
  const [to, from] = transitions[event];
  return from.includes(state) ? to : state;
};
