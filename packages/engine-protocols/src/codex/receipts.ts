/** Follows each message from `turn/start` to the model. Codex accepts a message that it may later drop unannounced. */
import { type Events, receipt } from "../stream/events.ts";

interface Unconsumed {
  readonly request: string;
  turn?: string;
  /** A line that may have held its receipt was lost, so nothing can prove that it was dropped. */
  doubtful?: true;
}

interface Receipts {
  readonly sent: (message: string, request: string) => void;
  /** `turn` is absent when the request was refused. */
  readonly answered: (request: string, turn: string | undefined) => Events;
  readonly consumed: (message: string) => Events;
  /** A hook names no message. Codex takes them in order, so it is the oldest. */
  readonly blocked: (why: string) => Events;
  readonly turnEnded: (turn: string, cutShort: boolean) => Events;
  readonly lineLost: () => void;
  readonly pending: () => boolean;
}

export const makeReceipts = (): Receipts => {
  const unconsumed = new Map<string, Unconsumed>();
  let ended: { readonly turn: string; readonly cutShort: boolean } | undefined;

  const settle = (): Events =>
    [...unconsumed].flatMap(([message, { turn, doubtful }]) => {
      if (ended === undefined || turn !== ended.turn) return [];
      unconsumed.delete(message);
      return ended.cutShort && !doubtful ? [receipt(message, "dropped")] : [];
    });

  return {
    sent: (message, request) => void unconsumed.set(message, { request }),
    answered: (request, turn) =>
      [...unconsumed].flatMap(([message, state]) => {
        if (state.request !== request) return [];
        if (turn === undefined) {
          unconsumed.delete(message);
          return [];
        }
        state.turn = turn;
        // The reply can arrive after the end of the turn that it names.
        return [receipt(message, "accepted"), ...settle()];
      }),
    consumed: (message) => (unconsumed.delete(message) ? [receipt(message, "consumed")] : []),
    blocked: (why) => {
      const [message] = unconsumed.keys();
      if (message === undefined) return [];
      unconsumed.delete(message);
      return [{ type: "blocked", message, why }];
    },
    turnEnded: (turn, cutShort) => {
      ended = { turn, cutShort };
      return settle();
    },
    lineLost: () => {
      for (const state of unconsumed.values()) state.doubtful = true;
    },
    pending: () => unconsumed.size > 0,
  };
};
