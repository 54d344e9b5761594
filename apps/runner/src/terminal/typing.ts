/** Types a message into a terminal: look, paste, wait, look again, Enter, and see it go. Both terminal tiers share it. */
import { setTimeout as delay } from "node:timers/promises";
import {
  awaitsEnter,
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

/** `stopAgents` is Claude Code's Ctrl-X Ctrl-K, which leaves a draft as it is. */
export const keys = { enter: "\r", escape: "\x1b", stopAgents: "\x18\x0b" } as const;

/** One look at a terminal. Its writes return false, having written nothing, if what was seen no longer holds. */
export interface Sight {
  readonly view: TerminalView;
  readonly tty: string | undefined;
  readonly paste: (text: string) => Promise<boolean>;
  readonly press: (key: keyof typeof keys) => Promise<boolean>;
}

export type Front = Pick<TerminalView, "program" | "dead">;

export interface Terminal {
  readonly tier: "supervisor" | "tmux";
  /** The program that it must be running, if one was recorded. */
  readonly program?: string | undefined;
  /** Rejects, with the cause, when there is no such terminal. */
  readonly look: () => Promise<Sight>;
  /** The cheap part of a look. */
  readonly front: () => Promise<Front>;
}

/** An Enter that arrives with the paste is taken for a part of it. */
const gapMs = 200;
const keyGapMs = 500;
const drawMs = 10_000;
/** How long a program gets to show that it took a key. */
const reactMs = 1_500;
const mostEnters = 3;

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

/** The last sight, as soon as `isOver` or else after `reactMs`. */
const watchUntil = async (terminal: Terminal, isOver: (view: TerminalView) => boolean): Promise<Sight> => {
  const deadline = performance.now() + reactMs;
  for (;;) {
    await delay(gapMs);
    const sight = await terminal.look();
    if (isOver(sight.view) || performance.now() > deadline) return sight;
  }
};

const cursorOf = ({ screen }: TerminalView): string => `${screen.cursorRow} ${screen.cursorColumn}`;

/**
 * Presses Enter again while the text stays in the input box, and is false if it is left there. A program that is only
 * slow has yet to read the first Enter, and a second could answer the dialog that follows. So a space is pasted first:
 * only a program that has read all earlier keys moves its cursor for it.
 */
const seeSubmitted = async (
  terminal: Terminal,
  recipient: RecipientOf,
  typed: string,
  isAnnounced: () => boolean,
): Promise<boolean> => {
  // Claude Code puts a prompt that a hook has blocked back in the input box.
  const isGone = (view: TerminalView): boolean => isAnnounced() || !awaitsEnter(view, recipient(view), typed);
  const mayPress = (view: TerminalView): boolean =>
    !view.personTyping && whyNotSubmit(view, recipient(view), typed) === undefined;
  for (let enters = 1; ; enters++) {
    const stuck = await watchUntil(terminal, isGone);
    if (isGone(stuck.view)) return true;
    if (enters === mostEnters || !mayPress(stuck.view) || !(await stuck.paste(" "))) return false;
    const hasMoved = (view: TerminalView): boolean => cursorOf(view) !== cursorOf(stuck.view);
    const { view } = await watchUntil(terminal, hasMoved);
    if (isGone(view)) return true;
    if (!hasMoved(view) || (await submit(terminal, recipient, typed)) !== undefined) return false;
  }
};

/** `isAnnounced` is whether a hook has reported the message. The result's `typed` is the text that was pasted. */
export const typeMessage = async (
  terminal: Terminal,
  recipient: RecipientOf,
  message: OutgoingMessage,
  isAnnounced: () => boolean,
): Promise<SendResult & { readonly typed?: string }> => {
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
  if (why !== undefined) {
    return { result: "unknown", why: `the message was pasted, but Enter was not pressed: ${why}`, typed };
  }
  // A program may exit on its message, and take the terminal with it.
  if (await seeSubmitted(terminal, recipient, typed, isAnnounced).catch(() => true)) return { result: "sent", typed };
  return { result: "unknown", why: "Enter was pressed, but the message is still in the input box", typed };
};

/** Presses keys one by one: a key that came with an Esc would be read as part of it. */
export const pressKeys = async (
  terminal: Terminal,
  recipient: RecipientOf,
  pressed: ReadonlyArray<keyof typeof keys>,
): Promise<void> => {
  for (const [index, key] of pressed.entries()) {
    if (index > 0) await delay(keyGapMs);
    const { view, press } = await terminal.look();
    const why = whyNoKeys(view, recipient(view));
    if (why !== undefined || !(await press(key))) throw new Error(why ?? "the terminal changed");
  }
};
