/** Reading messages' states. */
import type { Message } from "@runwarden/agent-work";
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import type { Input, MessageView } from "@runwarden/protocol";
import { cleanText, quote, toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { canSeeRecord, refuseRunner, scanWithinReach } from "../agents/access.ts";
import { type Reader, reader, type Step, type Steps } from "../kernel/transaction.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { messageRow } from "./rows.ts";

/** `held` is why its outbox row is waiting, if it is. */
export const messageSentence = ({ hub, now }: Reader, message: Message, held?: string): string => {
  const { sentence } = messageVerdict(message, now, hub.settings.delivery);
  const why = message.state === "queued" ? held : message.why;
  return why ? `${sentence} ${cleanText(why, 500)}` : sentence;
};

export const viewOfMessage = (read: Reader, message: Message, held?: string): MessageView => ({
  id: message.id,
  to: message.to,
  from: message.from ?? null,
  state: message.state,
  sentence: messageSentence(read, message, held),
  needsYou: messageVerdict(message, read.now, read.hub.settings.delivery).needsYou && !message.dropped,
  confirms: message.confirms !== false,
  dropped: message.dropped === true,
  excerpt: quote(message.text, 120),
  run: message.run ?? null,
  queuedAt: message.queuedAt,
  attempts: message.attempts,
});

export const messageView = (read: Reader, message: Message): Step<MessageView> =>
  message.state === "queued"
    ? Effect.map(read.get("outbox", messageRow(message)), (row) => viewOfMessage(read, message, row?.why))
    : Effect.succeed(viewOfMessage(read, message));

export const findMessage = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  id: string,
): Steps<Message> {
  yield* refuseRunner(principal, "read messages");
  const message = yield* read.get("messages", id);
  if (message && (yield* canSeeRecord(read, principal, message.to, message))) return message;
  return yield* fail("not-found", `There is no message ${id}.`);
});

export const getMessage = Effect.fn("getMessage")(function* (principal: Principal, input: Input<"getMessage">) {
  const read = yield* reader;
  const message = yield* findMessage(read, principal, input.message);
  const text = principal.kind === "owner" ? message.text : toBody(message.text).text;
  return { ...(yield* messageView(read, message)), text };
});

const settledShown = 200;

export const listMessages = Effect.fn("listMessages")(function* (
  principal: Principal,
  { to, all }: Input<"listMessages">,
) {
  yield* refuseRunner(principal, "read messages");
  const read = yield* reader;
  const unsettled = yield* scanWithinReach(read, principal, to, "messages", { all: "unsettled", byAgent: "inbox" });
  const newest = { descending: true, limit: settledShown };
  const recent = all
    ? yield* scanWithinReach(read, principal, to, "messages", { all: "all", byAgent: "byRecipient" }, newest)
    : [];
  const shown = recent
    .toReversed()
    .sort((a, b) => a.queuedAt - b.queuedAt)
    .slice(-settledShown);
  const messages = new Map([...shown, ...unsettled].map((message) => [message.id, message]));
  const views = yield* Effect.forEach(messages.values(), (message) => messageView(read, message));
  return views.sort((a, b) => a.queuedAt - b.queuedAt);
});
