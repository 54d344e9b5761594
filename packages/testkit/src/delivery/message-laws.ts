import { MessageEvent, MessageState } from "@runwarden/delivery-resilience";
import type { MessageFacts, MessageVerdict } from "@runwarden/delivery-resilience/plain";
import * as fc from "fast-check";
import type { Check } from "../check.ts";
import { law } from "../law.ts";
import { messageFacts } from "./delivery-faults.ts";

export interface MessageHost {
  nextMessageState(state: MessageState, event: MessageEvent): MessageState;
  messageVerdict(message: MessageFacts, now: number): Pick<MessageVerdict, "expire" | "needsYou">;
}

const now = 1_800_000_000_000;
const weekMs = 604_800_000;
const receipts = ["sent", "accepted", "consumed"] as const;
const states = fc.constantFrom(...MessageState.literals);

/** What a host's message states and deadlines must keep to, so that no message is lost in silence. */
export const messageLaws = (host: MessageHost): ReadonlyArray<Check> => {
  const after = (start: MessageState, events: ReadonlyArray<MessageEvent>): MessageState =>
    events.reduce((state, event) => host.nextMessageState(state, event), start);
  return [
    law(
      "receipts in any order leave the furthest one",
      fc.array(fc.constantFrom(...receipts), { minLength: 1 }),
      (seen) => after("queued", seen) === receipts.findLast((receipt) => seen.includes(receipt)),
    ),
    law(
      "consumed corrects any state, and is final",
      fc.tuple(states, fc.array(fc.constantFrom(...MessageEvent.literals))),
      ([state, later]) => after(state, ["consumed", ...later]) === "consumed",
    ),
    law(
      "a message that the engine dropped is queued again",
      fc.constantFrom("sent" as const, "accepted" as const),
      (state) => after(state, ["dropped"]) === "queued",
    ),
    law(
      "only a queued message expires, and not early",
      messageFacts(now),
      (message) =>
        !host.messageVerdict(message, now).expire || (message.state === "queued" && now >= message.expiresAt),
    ),
    law(
      "within a week a message is consumed or a person is told, even on a tier that cannot confirm",
      messageFacts(now),
      (message) => host.messageVerdict(message, now + weekMs).needsYou === (message.state !== "consumed"),
    ),
  ];
};
