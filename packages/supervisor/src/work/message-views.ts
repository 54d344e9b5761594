/** Reading messages' states. */
import { type Message, mayHaveArrived } from "@runwarden/agent-work";
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import type { Input } from "@runwarden/protocol";
import type { MessageView } from "@runwarden/protocol/internal";
import { cleanText, toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { agentOf, canSeeRecord, refuseRunner, scanWithinReach } from "../agents/access.ts";
import { type Reader, reader, type Steps } from "../kernel/transaction.ts";
import type { OutboxRow } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { excerptOf, textOf } from "./message-texts.ts";
import { messageRow } from "./rows.ts";

/** `held` is why its outbox row is waiting, if it is. */
export const messageSentence = ({ hub, now }: Reader, message: Message, held?: string): string => {
  const { sentence } = messageVerdict(message, now, hub.settings.delivery);
  const why = message.state === "queued" ? held : message.why;
  const inDoubt = message.state === "failed" && message.closedInDoubt === true;
  return [sentence, why && cleanText(why, 500), inDoubt && "It may have reached the agent all the same."]
    .filter(Boolean)
    .join(" ");
};

export const viewOfMessage = (read: Reader, message: Message, row?: OutboxRow): MessageView => {
  const dropped = message.dropped === true;
  const needsYou = messageVerdict(message, read.now, read.hub.settings.delivery).needsYou && !dropped;
  const isConsumed = message.state === "consumed";
  return {
    id: message.id,
    to: message.to,
    from: message.from ?? null,
    byOwner: message.byOwner === true,
    state: message.state,
    sentence: messageSentence(read, message, row?.why),
    needsYou,
    confirms: message.confirms !== false,
    dropped,
    canRetry: !isConsumed && (needsYou || dropped),
    canDrop: !isConsumed && !dropped,
    mayHaveArrived: mayHaveArrived(message, row?.attempt !== undefined),
    excerpt: excerptOf(message),
    run: message.run ?? null,
    queuedAt: message.queuedAt,
    attempts: message.attempts,
  };
};

export const messageView = Effect.fnUntraced(function* (read: Reader, message: Message): Steps<MessageView> {
  const row = message.state === "queued" ? yield* read.get("outbox", messageRow(message)) : undefined;
  const view = viewOfMessage(read, message, row);
  const isOrphaned = view.canRetry && !(yield* agentOf(read, message.to, message));
  return isOrphaned ? { ...view, canRetry: false } : view;
});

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
  const written = yield* textOf(read, message);
  const text = principal.kind === "owner" ? written : toBody(written).text;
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
