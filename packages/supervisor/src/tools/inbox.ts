/** How an agent that no runner drives gets its messages: it collects them, or a channel pushes them. */
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import { Id, type Input, Letter, type Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { fail } from "../failures.ts";
import { recordReceipt } from "../messages/receipts.ts";
import type { Principal } from "../principal.ts";
import type { Agent, Message } from "../store/documents.ts";
import { type Reader, reader, type Step, scanDocuments, transact, type UseCase } from "../store/transaction.ts";
import { callerOf, policyOptions } from "./policy.ts";
import { toolRefusal } from "./remedy.ts";
import { defineTool, type Tool } from "./tool.ts";

const replyCharacters = 20_000;
const searchedForRepeats = 500;

const letterOf = ({ id, from, run, text }: Message): Letter => ({ id, from: from ?? null, run: run ?? null, text });

const isWaiting = ({ now }: Reader, message: Message): boolean =>
  ["queued", "sent", "accepted"].includes(message.state) && !messageVerdict(message, now).expire;

const waitingFor = (read: Reader, agent: Agent): Step<Array<Message>> =>
  Effect.map(scanDocuments(read.hub, "messages", "inbox", { match: agent.name }), (messages) =>
    messages.filter((message) => isWaiting(read, message)),
  );

/** As many as fit one reply. A message is never cut, so the first comes whatever its length. */
const fitting = (messages: ReadonlyArray<Message>): Array<Message> => {
  let size = 0;
  return messages.filter((message, index) => {
    size += JSON.stringify(letterOf(message)).length;
    return index === 0 || size <= replyCharacters;
  });
};

const readAgain = (caller: Agent): UseCase<Array<Letter>> =>
  Effect.gen(function* () {
    const scan = { descending: true, limit: searchedForRepeats };
    const newest = yield* scanDocuments((yield* reader).hub, "messages", "all", scan);
    const consumed = newest.filter(({ to, state }) => to === caller.name && state === "consumed");
    return fitting(consumed).reverse().map(letterOf);
  });

const readMessages = defineTool({
  name: "read_messages",
  description:
    "Collects your waiting messages, oldest first: objectives, notes, and the outcomes of what you delegated. Reading an objective starts its run; end it with report_progress. Messages count as consumed once this reply is built, which cannot rule out that the reply is lost on its way to you: after an error or a timeout, call with again.",
  input: Schema.Struct({
    again: Schema.optionalKey(
      Schema.Boolean.annotate({ description: "Show the newest messages that you already read, and collect none." }),
    ),
  }),
  output: Schema.Struct({ messages: Schema.Array(Letter), more: Schema.Int, note: Schema.optionalKey(Schema.String) }),
  annotations: {},
  handler: (caller, { again }) => {
    if (again) return Effect.map(readAgain(caller), (messages) => ({ messages, more: 0 }));
    if (caller.runners.length > 0) {
      const note = "Your messages are put into your conversation, so there are none to collect.";
      return Effect.succeed({ messages: [], more: 0, note });
    }
    return transact(
      Effect.fnUntraced(function* (tx) {
        const waiting = yield* waitingFor(tx, caller);
        const taken = fitting(waiting);
        const messages: Array<Letter> = [];
        for (const { id } of taken) {
          const message = yield* tx.get("messages", id);
          if (message && isWaiting(tx, message)) messages.push(letterOf(yield* recordReceipt(tx, message, "consumed")));
        }
        return { messages, more: waiting.length - taken.length };
      }),
    );
  },
});

const acknowledgeMessage = defineTool({
  name: "acknowledge_message",
  description:
    "Confirms that you have read a message that was pushed to you with a message_id. Until then its sender is told that it is unconfirmed.",
  input: Schema.Struct({ message_id: Id }),
  output: Schema.Struct({ message: Schema.String }),
  annotations: { idempotentHint: true },
  handler: (caller, { message_id: id }) =>
    transact(
      Effect.fnUntraced(function* (tx) {
        const message = yield* tx.get("messages", id);
        if (message?.to !== caller.name) return yield* fail("not-found", `You have no message ${id}.`);
        if (message.state === "queued") return yield* fail("refused", `Message ${id} has not been sent to you yet.`);
        const { state } = yield* recordReceipt(tx, message, "consumed");
        return { message: `Message ${id} is ${state}.` };
      }),
    ),
});

export const inboxTools: ReadonlyArray<Tool> = [readMessages, acknowledgeMessage];

/** A push can be dropped in silence, so what is taken is only `sent`: never pushed twice, and still there to collect. */
export const takeForChannel = (
  principal: Principal,
  input: Input<"takeForChannel">,
): UseCase<Output<"takeForChannel">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const caller = yield* callerOf(tx, principal, input.agent);
      const refusal = toolRefusal(caller, "read_messages", policyOptions(tx.hub, caller.name));
      if (refusal) return yield* fail("forbidden", refusal);
      if (caller.runners.length > 0) {
        return yield* fail("refused", `A runner delivers the messages of ${caller.name}. Channels need engine none.`);
      }
      const letters: Array<Letter> = [];
      for (const { id } of fitting((yield* waitingFor(tx, caller)).filter(({ state }) => state === "queued"))) {
        const message = yield* tx.get("messages", id);
        if (message?.state !== "queued") continue;
        const attempts = [...message.attempts, { tier: "channels", result: "sent" as const, at: tx.now }];
        letters.push(letterOf(yield* recordReceipt(tx, { ...message, attempts }, "sent")));
      }
      return letters;
    }),
  );
