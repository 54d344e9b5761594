/** Characters that a reader does not see: terminal escapes, and control, bidi and zero-width characters. */
import { matchesOf, type Span, spanOf } from "./spans.ts";

const TERMINAL_ESCAPES = {
  /** Colours and cursor movements. */
  controlSequence: String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?`,
  /** Titles and hyperlinks. One that is never finished ends with its line. */
  controlString: String.raw`(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]*`,
  other: String.raw`\x1b[ -/]*[0-~]?`,
};
const TERMINAL_ESCAPE = new RegExp(Object.values(TERMINAL_ESCAPES).join("|"), "g");

const UNSEEN = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{DI}]`;
const LINE_BREAK = /\r\n|[\r\v\f\x85\u2028\u2029]/g;
/** The bound keeps a very long run from overflowing the matcher's stack. */
const INVISIBLE = new RegExp(String.raw`(?:(?![\t-\r\x1b\x85\x90\x98\x9b\x9d-\x9f])${UNSEEN}){1,999}`, "gu");
const HIDDEN = new RegExp(`${TERMINAL_ESCAPE.source}|${INVISIBLE.source}`, "gu");
const JOINER = /^\ufe0f?[\u200c\u200d]?$/u;

/** Where the terminal escapes and invisible characters are, in order. */
export const hiddenSpans = (text: string): Array<Span> => matchesOf(HIDDEN, text).map(spanOf);

/** Emoji and several scripts need a joiner after a letter that is not ASCII. Anywhere else it only hides something. */
const keptIfJoiner = (run: string, at: number, text: string): string =>
  text.charCodeAt(at - 1) > 127 && JOINER.test(run) ? run : "";

/** The text as a reader sees it. Tabs stay, and every kind of line break becomes `\n`. */
export const withoutHidden = (text: string): string =>
  text.replace(TERMINAL_ESCAPE, "").replace(LINE_BREAK, "\n").replace(INVISIBLE, keptIfJoiner);

/** Also what looks like a space or a line break and is neither, and what has no agreed glyph. */
const MISLEADING = String.raw`(?![\n\t ])(?:${UNSEEN}|[\p{Z}\p{Co}\p{Cn}\u2800])`;
/** A backslash that would read as the start of an escape, or as cancelling the escape after it. */
const MISLEADING_BACKSLASH = String.raw`\\(?=\\?u\{|${MISLEADING})`;
const TO_ESCAPE = new RegExp(`${MISLEADING}|${MISLEADING_BACKSLASH}`, "gu");

/**
 * What an owner is asked to approve: whole and unmasked, with each control, bidi or invisible character shown as
 * an escape such as `\u{1b}`. Line feeds and tabs stay. No two texts look alike: where the text itself holds `\u{`,
 * that backslash is shown as `\u{5c}`.
 */
export const visible = (text: string): string =>
  text.replace(TO_ESCAPE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
