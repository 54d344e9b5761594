/** A message's states, and when one that is not yet consumed needs a person. */
import { readNow, readTime, type TimeInput } from "@runwarden/run-health/plain";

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

export interface DeliveryPolicy {
  /** How long a message may stay unwritten before a person is told. */
  readonly queuedOverdueMs: number;
  /** How long a written message may go without a receipt. */
  readonly sentOverdueMs: number;
  /** How long an engine may hold a message. It reads it when a tool call returns, so this outlasts a long one. */
  readonly acceptedOverdueMs: number;
}

const minute = 60_000;

/** The thresholds that apply where a policy gives none. */
export const defaultDeliveryPolicy: DeliveryPolicy = {
  queuedOverdueMs: 15 * minute,
  sentOverdueMs: 5 * minute,
  acceptedOverdueMs: 35 * minute,
};

export interface MessageFacts<Time = number> {
  readonly state: MessageState;
  /** When it was stored, or last retried by a person. A drop keeps it, so that a loop of drops becomes overdue. */
  readonly queuedAt: Time;
  /** When it entered `state`. */
  readonly stateAt: Time;
  readonly expiresAt: Time;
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

type OpenState = "queued" | "sent" | "accepted";

const limitKeys: Record<OpenState, keyof DeliveryPolicy> = {
  queued: "queuedOverdueMs",
  sent: "sentOverdueMs",
  accepted: "acceptedOverdueMs",
};

/** An expiry that cannot be read never passes: the message is kept, and becomes overdue instead. */
const hasExpired = ({ state, expiresAt }: MessageFacts<TimeInput>, now: number): boolean => {
  const expiry = readTime(expiresAt, now);
  return state === "queued" && typeof expiry === "number" && now >= expiry;
};

/** How long the message has been waiting in its state, or null if that time cannot be read. */
const waitedMs = ({ state, queuedAt, stateAt }: MessageFacts<TimeInput>, now: number): number | null => {
  const since = readTime(state === "queued" ? queuedAt : stateAt, now);
  return typeof since === "number" ? now - since : null;
};

const openVerdict = (message: MessageFacts<TimeInput>, waited: number | null, limitMs: number): MessageVerdict => {
  const written = message.state !== "queued";
  const doubted = written && Boolean(message.doubted);
  const overdue = doubted || waited === null || waited > limitMs;

  const said = [sentences[message.state]];
  if (written && message.confirms === false) said.push("This tier cannot confirm that the agent read it.");
  if (doubted) said.push("Whether it arrived could not be established.");
  if (waited === null) said.push("Its time is not epoch milliseconds, a Date, or ISO text with a zone.");
  if (overdue) said.push(`It is overdue: a person must check the agent${written ? " before it is sent again" : ""}.`);
  return { expire: false, overdue, needsYou: overdue, sentence: said.join(" ") };
};

/** Every open state has a deadline, even on a tier that cannot confirm: a message is consumed, or a person is told. */
export const messageVerdict = (
  message: MessageFacts<TimeInput>,
  time: TimeInput,
  policy?: Partial<DeliveryPolicy>,
): MessageVerdict => {
  const now = readNow(time);
  const expire = hasExpired(message, now);
  const state = expire ? "expired" : message.state;
  if (state === "consumed" || state === "failed" || state === "expired") {
    return { expire, overdue: false, needsYou: state !== "consumed", sentence: sentences[state] };
  }
  const key = limitKeys[state];
  return openVerdict(message, waitedMs(message, now), policy?.[key] ?? defaultDeliveryPolicy[key]);
};
