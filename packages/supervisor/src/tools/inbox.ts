/** How an agent that no runner drives gets its messages: it collects them, or a channel pushes them. */
import type { Message } from "@runwarden/agent-work";
import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import type { Input } from "@runwarden/protocol";
import { Id, Letter } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { belongsTo } from "../agents/access.ts";
import { callerOf, policyOptions, toolRefusal } from "../agents/permissions.ts";
import { firstThat } from "../kernel/records.ts";
import {
  type Reader,
  reader,
  type Step,
  type Steps,
  type StoreReader,
  type Tx,
  transact,
} from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { onMessage } from "../work/commit.ts";
import { textOf } from "../work/message-texts.ts";
import { defineTool, type Tool } from "./tool.ts";

const replyCharacters = 20_000;
const mostReadAgain = 200;
/** How many one reply holds, and how far it counts the rest, so that a long inbox makes no call slower. */
const mostAtOnce = 100;

const isWaiting = ({ now }: Reader, message: Message): boolean =>
  ["queued", "sent", "accepted"].includes(message.state) && !message.doubted && !messageVerdict(message, now).expire;

const isUnsent = (read: Reader, message: Message): boolean => message.state === "queued" && isWaiting(read, message);

const oldestOf = (read: StoreReader, agent: Agent, limit: number, holds: typeof isWaiting): Step<Array<Message>> =>
  firstThat(
    read,
    "messages",
    "inbox",
    { match: agent.name, limit },
    (message) => holds(read, message) && belongsTo(message, agent),
  );

/** As many as fit one reply. A message is never cut, so the first comes whatever its length. */
const lettersThatFit = Effect.fnUntraced(function* (
  read: Reader,
  messages: ReadonlyArray<Message>,
): Steps<Array<Letter>> {
  const letters: Array<Letter> = [];
  let size = 0;
  for (const message of messages) {
    const { id, from = null, run = null } = message;
    const letter = { id, from, run, text: yield* textOf(read, message) };
    size += JSON.stringify(letter).length;
    if (letters.length > 0 && size > replyCharacters) break;
    letters.push(letter);
  }
  return letters;
});

const readAgain = Effect.fnUntraced(function* (caller: Agent) {
  const wasRead = (message: Message): boolean => message.state === "consumed" && belongsTo(message, caller);
  const read = yield* reader;
  const range = { match: caller.name, limit: mostReadAgain, descending: true };
  return (yield* lettersThatFit(read, yield* firstThat(read, "messages", "byRecipient", range, wasRead))).reverse();
});

const receive = (tx: Tx, message: Message, receipt: "sent" | "consumed"): Step<Message> =>
  onMessage(tx, message, { type: "receipt", receipt });

const readMessages = defineTool({
  name: "read_messages",
  description:
    "Collects your waiting messages, oldest first: objectives, notes, and the outcomes of what you delegated. Reading an objective starts its run; end it with report_progress. Messages count as consumed once this reply is built, which cannot rule out that the reply is lost on its way to you: after an error or a timeout, call with again.",
  input: Schema.Struct({
    again: Schema.optionalKey(
      Schema.Boolean.annotate({ description: "Show the newest messages that you already read, and collect none." }),
    ),
  }),
  output: Schema.Struct({
    messages: Schema.Array(Letter),
    more: Schema.Int.annotate({ description: `How many still wait, counted up to ${mostAtOnce}.` }),
    note: Schema.optionalKey(Schema.String),
  }),
  annotations: {},
  handler: (caller, { again }) => {
    if (again) return Effect.map(readAgain(caller), (messages) => ({ messages, more: 0 }));
    if (caller.runners.length > 0) {
      const note = "Your messages are put into your conversation, so there are none to collect.";
      return Effect.succeed({ messages: [], more: 0, note });
    }
    return transact(
      Effect.fnUntraced(function* (tx) {
        const waiting = yield* oldestOf(tx.unchecked, caller, 2 * mostAtOnce, isWaiting);
        const taken = yield* lettersThatFit(tx.unchecked, waiting.slice(0, mostAtOnce));
        const messages: Array<Letter> = [];
        for (const letter of taken) {
          const message = yield* tx.get("messages", letter.id);
          if (!message || !isWaiting(tx, message)) continue;
          yield* receive(tx, message, "consumed");
          messages.push(letter);
        }
        return { messages, more: Math.min(waiting.length - taken.length, mostAtOnce) };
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
        if (message?.to !== caller.name || !belongsTo(message, caller))
          return yield* fail("not-found", `You have no message ${id}.`);
        if (message.state === "queued") return yield* fail("refused", `Message ${id} has not been sent to you yet.`);
        const { state } = yield* receive(tx, message, "consumed");
        return { message: `Message ${id} is ${state}.` };
      }),
    ),
});

export const inboxTools: ReadonlyArray<Tool> = [readMessages, acknowledgeMessage];

/** A push can be dropped in silence, so what is taken is only `sent`: never pushed twice, and still there to collect. */
export const takeForChannel = Effect.fn("takeForChannel")(function* (
  principal: Principal,
  input: Input<"takeForChannel">,
) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      const caller = yield* callerOf(tx, principal, input.agent);
      const refusal = toolRefusal(caller, "read_messages", policyOptions(tx.hub, caller.name));
      if (refusal) return yield* fail("forbidden", refusal);
      if (caller.runners.length > 0) {
        return yield* fail("refused", `A runner delivers the messages of ${caller.name}. Channels need engine none.`);
      }
      const letters: Array<Letter> = [];
      const unsent = yield* oldestOf(tx.unchecked, caller, mostAtOnce, isUnsent);
      for (const letter of yield* lettersThatFit(tx.unchecked, unsent)) {
        const message = yield* tx.get("messages", letter.id);
        if (message?.state !== "queued") continue;
        const attempts = [...message.attempts, { tier: "channels", result: "sent" as const, at: tx.now }];
        yield* receive(tx, { ...message, attempts }, "sent");
        letters.push(letter);
      }
      return letters;
    }),
  );
});
