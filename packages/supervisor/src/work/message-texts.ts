/**
 * Where a message's text is kept. A short one is in the message, which saves a write. A long one has a record of its
 * own, so that status, the sweep and each change of the message's state neither read nor write it.
 */
import { type Message, titleOf } from "@runwarden/agent-work";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import type { Reader, Step, Tx } from "../kernel/transaction.ts";
import { StoreError } from "../ports/store.ts";

const shortCharacters = 2_000;
const excerptCharacters = 120;

/** Gives what the new message with this id is to hold as its `text`. */
export const keepText = (tx: Tx, id: string, text: string): Message["text"] => {
  if (text.length <= shortCharacters) return text;
  tx.append("texts", id, { message: id, text });
  return { title: titleOf(text), excerpt: quote(text, excerptCharacters) };
};

/** The whole text. */
export const textOf = (read: Reader, { id, text }: Message): Step<string> =>
  typeof text === "string"
    ? Effect.succeed(text)
    : Effect.flatMap(read.get("texts", id), (stored) =>
        stored
          ? Effect.succeed(stored.text)
          : Effect.fail(new StoreError({ message: `The store has lost the text of message ${id}.` })),
      );

export const excerptOf = ({ text }: Message): string =>
  typeof text === "string" ? quote(text, excerptCharacters) : text.excerpt;
