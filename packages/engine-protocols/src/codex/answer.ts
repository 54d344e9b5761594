/** What of a turn's words is its answer. Some models mark each message's phase, and others mark none. */

export interface Answer {
  readonly said: (words: string, phase: unknown) => void;
  /** A tool call shows that the words before it were no reply. */
  readonly worked: () => void;
  /** A message that joins the turn is answered too, and that must not replace the reply before it. */
  readonly prompted: () => void;
  /** The replies in order, or else the last words. */
  readonly whole: () => string;
}

export const makeAnswer = (): Answer => {
  const replies: Array<string> = [];
  let lastWords = "";
  let possibleReply: ReadonlyArray<string> = [];
  return {
    said: (words, phase) => {
      const isReply = phase === "final_answer" || phase === "partial_answer";
      if (isReply) replies.push(words);
      lastWords = words;
      possibleReply = isReply || phase === "commentary" ? [] : [words];
    },
    worked: () => {
      possibleReply = [];
    },
    prompted: () => {
      replies.push(...possibleReply);
      possibleReply = [];
    },
    whole: () => [...replies, ...possibleReply].join("\n\n") || lastWords,
  };
};
