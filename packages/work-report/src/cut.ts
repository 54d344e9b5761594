/** Ways to shorten a text. Lengths are in UTF-16 units, and no cut goes through a surrogate pair. */

const firstOf = (text: string, length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, "");

const lastOf = (text: string, length: number): string =>
  text.slice(text.length - length).replace(/^[\udc00-\udfff]/, "");

/** The beginning and an ellipsis, in at most `max` characters. */
export const keepStart = (text: string, max: number): string => {
  if (text.length <= max) return text;
  return max < 1 ? "" : `${firstOf(text, max - 1)}…`;
};

/** Both ends with an ellipsis between them, in at most `max` characters. A conclusion usually comes last. */
export const keepEnds = (text: string, max: number): string => {
  if (text.length <= max) return text;
  if (max < 1) return "";
  const room = max - 1;
  return `${firstOf(text, Math.ceil(room / 2))}…${lastOf(text, Math.floor(room / 2))}`;
};

export interface Ends {
  readonly head: string;
  readonly tail: string;
  /** How many characters stood between them. */
  readonly omitted: number;
}

/** How much of an end is given up so that it holds only whole lines. */
const LONGEST_PART_LINE = 200;

/** The ends of a text that is longer than `room`, cut between lines where a line break is near. */
export const endsOf = (text: string, room: number): Ends => {
  const start = firstOf(text, Math.ceil(room / 2));
  const end = lastOf(text, Math.floor(room / 2));
  const lastBreak = start.lastIndexOf("\n");
  const firstBreak = end.indexOf("\n");
  const head = lastBreak >= 0 && start.length - lastBreak <= LONGEST_PART_LINE ? start.slice(0, lastBreak) : start;
  const tail = firstBreak >= 0 && firstBreak < LONGEST_PART_LINE ? end.slice(firstBreak + 1) : end;
  return { head, tail, omitted: text.length - head.length - tail.length };
};
