/** Types a message into a terminal: look, paste, wait, look again, Enter. Both terminal tiers share it. */
import { setTimeout as delay } from "node:timers/promises";
import {
  notShownYet,
  type Recipient,
  type TerminalView,
  typedText,
  whyNoKeys,
  whyNotSubmit,
  whyNotType,
  whyTooLong,
} from "@runwarden/engine-protocols/terminal";
import type { OutgoingMessage, SendResult } from "@runwarden/runner-core";
import { causeOf } from "../thrown.ts";

export const keys = { enter: "\r", escape: "\x1b" } as const;

/** One look at a terminal. Its writes return false, having written nothing, if what was seen no longer holds. */
export interface Sight {
  readonly view: TerminalView;
  readonly tty: string | undefined;
  readonly paste: (text: string) => Promise<boolean>;
  readonly press: (key: keyof typeof keys) => Promise<boolean>;
}

export interface Terminal {
  readonly tier: "supervisor" | "tmux";
  /** The program that it must be running, if one was recorded. */
  readonly program?: string | undefined;
  /** Rejects, with the cause, when there is no such terminal. */
  readonly look: () => Promise<Sight>;
}

/** An Enter that arrives with the paste is taken for a part of it. */
const gapMs = 200;
const drawMs = 10_000;

type RecipientOf = (view: TerminalView) => Recipient;

const submit = async (terminal: Terminal, recipient: RecipientOf, typed: string): Promise<string | undefined> => {
  const deadline = performance.now() + drawMs;
  for (;;) {
    await delay(gapMs);
    const { view, press } = await terminal.look();
    const why = whyNotSubmit(view, recipient(view), typed);
    if (why === undefined) return (await press("enter")) ? undefined : "the terminal changed";
    if (why !== notShownYet || performance.now() > deadline) return why;
  }
};

export const typeMessage = async (
  terminal: Terminal,
  recipient: RecipientOf,
  message: OutgoingMessage,
): Promise<SendResult> => {
  const sight = await terminal.look().catch(causeOf);
  if (typeof sight === "string") return { result: "refused", why: sight };
  const { view } = sight;
  const held = whyNotType(view, recipient(view));
  if (held !== undefined) return { result: "held", why: held };

  const typed = typedText(message, view.takesPaste || recipient(view).hasInputBox);
  const tooLong = whyTooLong(view, typed, process.platform);
  if (tooLong !== undefined) return { result: "refused", why: tooLong };
  if (!(await sight.paste(typed))) return { result: "held", why: "the terminal changed just before the paste" };
  const why = await submit(terminal, recipient, typed).catch(causeOf);
  if (why === undefined) return { result: "sent" };
  return { result: "unknown", why: `the message was pasted, but Enter was not pressed: ${why}` };
};

export const pressEscape = async (terminal: Terminal, recipient: RecipientOf): Promise<void> => {
  const { view, press } = await terminal.look();
  const why = whyNoKeys(view, recipient(view));
  if (why !== undefined || !(await press("escape"))) throw new Error(why ?? "the terminal changed");
};
