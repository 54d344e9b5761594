import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import type { Input, MessageView, Output } from "@runwarden/protocol";
import { cleanText, quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { canSeeAgentNamed, refuseRunner } from "../access.ts";
import { fail } from "../failures.ts";
import { messageRow } from "../outbox/rows.ts";
import type { Principal } from "../principal.ts";
import type { Message } from "../store/documents.ts";
import { type Reader, reader, type Step, type Steps, scanDocuments, type UseCase } from "../store/transaction.ts";

/** `held` is why its outbox row is waiting, if it is. */
export const viewOf = ({ hub, now }: Reader, message: Message, held?: string): MessageView => {
  const verdict = messageVerdict(message, now, hub.settings.delivery);
  const why = message.state === "queued" ? held : message.why;
  return {
    id: message.id,
    to: message.to,
    from: message.from ?? null,
    state: message.state,
    sentence: why ? `${verdict.sentence} ${cleanText(why, 500)}` : verdict.sentence,
    needsYou: verdict.needsYou && !message.dropped,
    confirms: message.confirms !== false,
    dropped: message.dropped === true,
    excerpt: quote(message.text.slice(0, 2_000), 120),
    run: message.run ?? null,
    queuedAt: message.queuedAt,
    attempts: message.attempts,
  };
};

export const messageView = (read: Reader, message: Message): Step<MessageView> =>
  message.state === "queued"
    ? Effect.map(read.get("outbox", messageRow(message)), (row) => viewOf(read, message, row?.why))
    : Effect.succeed(viewOf(read, message));

export const findMessage = Effect.fnUntraced(function* (
  read: Reader,
  principal: Principal,
  id: string,
): Steps<Message> {
  yield* refuseRunner(principal, "read messages");
  const message = yield* read.get("messages", id);
  if (message && (yield* canSeeAgentNamed(read, principal, message.to))) return message;
  return yield* fail("not-found", `There is no message ${id}.`);
});

export const getMessage = (principal: Principal, input: Input<"getMessage">): UseCase<Output<"getMessage">> =>
  Effect.flatMap(reader, (read) =>
    Effect.flatMap(findMessage(read, principal, input.message), (message) => messageView(read, message)),
  );

const settledShown = 200;

export const listMessages = (
  principal: Principal,
  { to, all }: Input<"listMessages">,
): UseCase<Output<"listMessages">> =>
  Effect.gen(function* () {
    yield* refuseRunner(principal, "read messages");
    const read = yield* reader;
    const unsettled = yield* scanDocuments(read.hub, "messages", to ? "inbox" : "unsettled", { match: to });
    const newest = all
      ? yield* scanDocuments(read.hub, "messages", "all", { descending: true, limit: settledShown })
      : [];
    const messages = new Map([...unsettled, ...newest.reverse()].map((message) => [message.id, message]));
    const views = [];
    for (const message of messages.values()) {
      if (to !== undefined && message.to !== to) continue;
      if (yield* canSeeAgentNamed(read, principal, message.to)) views.push(yield* messageView(read, message));
    }
    return views.sort((a, b) => a.queuedAt - b.queuedAt);
  });
