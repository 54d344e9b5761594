/**
 * What the drivers share. A translator only reads traffic; a driver decides what to write, and shows each line to its
 * translator. Neither knows what carries the lines.
 */
import type { Events, OutgoingMessage, SendResult } from "./events.ts";
import type { Fields } from "./json.ts";

/** Where a driver's lines and events go. */
export interface Wire {
  readonly write: (line: Fields) => void;
  readonly emit: (events: Events) => void;
}

export interface Driver {
  readonly received: (line: Fields) => void;
  /** A line was too long to be read. */
  readonly lineLost?: () => void;
  /** Resolves when the engine can take a message, and rejects with its reason if it will not. */
  readonly greet: () => Promise<void>;
  readonly send: (message: OutgoingMessage) => Promise<SendResult>;
  /** For a recovery the work is to go on afterwards, so what can be kept of it is. */
  readonly interrupt: (purpose?: "recovery") => void;
  /** False when the question is not open. `text` is the answer in words, or the reason for a denial. */
  readonly answer: (
    question: string,
    decision: "allow" | "deny",
    text?: string,
  ) => boolean | { readonly refused: string };
  /** In a turn, or about to start one. */
  readonly busy: () => boolean;
}

/** The MCP server that holds an agent's tools, and the variable that keeps its token off the command line. */
export const toolServer = { name: "runwarden", tokenVariable: "RUNWARDEN_MCP_TOKEN" };

/** Why an allow is refused for a question that a yes does not answer. */
export const needsWords = {
  refused: "this question needs an answer in words, which allow does not give; answer it with text",
};

export const denial = (reason?: string): string =>
  reason === undefined ? "The owner denied this request." : `The owner denied this request, and said: ${reason}`;

/** Claude Code and ACP agents take a leading `/` as one of their own commands, such as `/clear`. */
export const asPlainText = (text: string): string => (/^\s*[/!]/.test(text) ? `Message:\n${text}` : text);

/**
 * A turn starts some time after its message is written. An interrupt in between would be refused, or have no ending
 * to confirm it, so it waits for the start. Call `check` after each line.
 */
export const makeInterrupter = (
  session: { readonly inTurn: () => boolean; readonly busy: () => boolean },
  send: () => void,
): { readonly interrupt: () => void; readonly check: () => void } => {
  let wanted = false;
  const check = (): void => {
    if (!wanted) return;
    const inTurn = session.inTurn();
    wanted = !inTurn && session.busy();
    if (inTurn) send();
  };
  const interrupt = (): void => {
    wanted = true;
    check();
  };
  return { interrupt, check };
};
