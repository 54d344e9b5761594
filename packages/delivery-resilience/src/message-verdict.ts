import type { MessageState } from "./message-state.ts";
import { type DeliveryPolicy, defaultDeliveryPolicy } from "./policy.ts";

export interface MessageFacts {
  readonly state: MessageState;
  /** When it was stored, or last retried by a person. A drop keeps it, so that a loop of drops becomes overdue. */
  readonly queuedAt: number;
  /** When it entered `state`. */
  readonly stateAt: number;
  readonly expiresAt: number;
  /** False when the tier that wrote it cannot report consumption. */
  readonly confirms?: boolean | null;
  /** True when reconciling could prove neither that it was consumed nor that it was not. */
  readonly doubted?: boolean | null;
}

export interface MessageVerdict {
  /** Apply the `expired` event now. Only a queued message expires, since a written one may yet be consumed. */
  readonly expire: boolean;
  /** Still open, and it has waited too long or is doubted. */
  readonly overdue: boolean;
  /** Overdue, expiring, expired or failed: raise a mark. */
  readonly needsYou: boolean;
  /** What to tell the sender. It starts with "Delivered" only for a consumed message. */
  readonly sentence: string;
}

const sentences: Record<MessageState, string> = {
  queued: "Queued: stored, and not yet written to the agent.",
  sent: "Sent, but not confirmed.",
  accepted: "Accepted: the engine holds it, and the model has not read it yet.",
  consumed: "Delivered: the agent has it.",
  failed: "Delivery failed.",
  expired: "Expired before it could be written to the agent.",
};

/** Every open state has a deadline, even on a tier that cannot confirm: a message is consumed, or a person is told. */
export const messageVerdict = (
  message: MessageFacts,
  now: number,
  policy?: Partial<DeliveryPolicy>,
): MessageVerdict => {
  const expire = message.state === "queued" && now >= (message.expiresAt ?? Infinity);
  const state = expire ? "expired" : message.state;
  if (state === "consumed" || state === "failed" || state === "expired")
    return { expire, overdue: false, needsYou: state !== "consumed", sentence: sentences[state] };

  const written = state !== "queued";
  const waited = now - (written ? message.stateAt : message.queuedAt);
  const doubted = written && message.doubted;
  const limit = `${state}OverdueMs` as const;
  const overdue = doubted || !Number.isFinite(waited) || waited > (policy?.[limit] ?? defaultDeliveryPolicy[limit]);
  const sentence = [
    sentences[state],
    written && message.confirms === false && "This tier cannot confirm that the agent read it.",
    doubted && "Whether it arrived could not be established.",
    overdue && `It is overdue: a person must check the agent${written ? " before it is sent again" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
  return { expire, overdue, needsYou: overdue, sentence };
};
