/** How a message is written for a terminal, and how it is recognised when an engine reports its prompt. */
import type { OutgoingMessage } from "../stream/events.ts";

const opening = "[Runwarden message ";
const label = /\[Runwarden message ([\w.:@-]+)\]/g;

/**
 * The label comes first, so a leading `!` or `/` is never a command. No control character survives to end the paste
 * or press a key, and a label quoted in the text cannot earn another message its receipt.
 */
export const labelled = ({ id, text }: OutgoingMessage): string => {
  const inert = `${id}] ${text}`
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(label, "(Runwarden message $1)");
  return opening + inert.trimEnd();
};

/**
 * A program that is not known to take a bracketed paste would submit each line alone, so it gets one line. The final
 * space closes a completion menu, which would take the Enter.
 */
export const typedText = (message: OutgoingMessage, takesPaste: boolean): string =>
  `${takesPaste ? labelled(message) : labelled(message).replaceAll("\n", " ↵ ").replaceAll("\t", " ")} `;

/** Labels are looked for anywhere, because Claude Code wraps a long paste in tags. */
export const messagesIn = (prompt: string): ReadonlyArray<string> =>
  [...prompt.matchAll(label)].flatMap(([, id]) => id ?? []);
