/** A draft as plain sentences, which the patterns can read. */
import { anyOf } from "./patterns.ts";

export interface Sentence {
  /** As the lead wrote it. */
  readonly source: string;
  /** In lower case, without Markdown, contractions or quoted speech. */
  readonly words: string;
  /** The words of the line that introduces this list item, or "". */
  readonly heading: string;
  /** The words of the sentences that stand before it in its line. */
  readonly earlierInLine: string;
}

const CODE_BLOCK = /```[\s\S]*?(?:```|$)/g;
const BULLET = /^(?:[-*+•]|\d+[.)]) /;
const SENTENCE_END = /(?<=[.!?…][*_"”)]{0,3}) /;
/** Longer than any sentence of prose, and short enough to bound the patterns that read one. */
const MAX_SENTENCE = 600;

const LINK = /\[([^[\]]*)\]\([^()]*\)/g;
const STRUCK_OUT = /~~.*?~~/;
const EMPHASIS_OR_HEADING = /[*`]|^#+|\b_+|_+\b/;
const EMOJI = /[\p{Extended_Pictographic}✓✗]|\ufe0f/u;
const DECORATION = new RegExp(anyOf(STRUCK_OUT, EMPHASIS_OR_HEADING, EMOJI), "gu");

const withoutMarkdown = (text: string): string => text.replace(LINK, "$1").replace(DECORATION, "");

const IN_SINGLE_QUOTES = /(?<!\w)'([^']+)'(?!\w)/g;
const ONE_QUOTED_WORD = /“(\S+)”/g;
const QUOTATION = /“[^“”]*”?/g;

/** One word in quotation marks is still the lead's own. More are someone else's, and become the word "quoted". */
const withoutQuotations = (text: string): string =>
  text.replace(IN_SINGLE_QUOTES, "“$1”").replace(ONE_QUOTED_WORD, "$1").replace(QUOTATION, "quoted");

/** "I am" becomes "i are", so that the patterns need one form less. */
const withoutContractions = (text: string): string =>
  text
    .replace(/\b(?:can't|cannot)\b/g, "can not")
    .replace(/\bwon't\b/g, "will not")
    .replace(/n't\b/g, " not")
    .replace(/'ll\b/g, " will")
    .replace(/'ve\b/g, " have")
    .replace(/(?:'re|'m| am)\b/g, " are")
    .replace(/\b(it|that|there|he|she)'s\b/g, "$1 is");

/** A sentence's closing punctuation, and the outer bars of a table's row. A question mark stays. */
const EDGES = /[ .!…|]+$|^[ |]+/g;

const wordsOf = (source: string): string => {
  const lower = source.slice(0, MAX_SENTENCE).toLowerCase().replace(/[‘’]/g, "'");
  const plain = withoutContractions(withoutQuotations(withoutMarkdown(lower)));
  return plain.replace(/ +/g, " ").replace(EDGES, "");
};

/** The sentences of one line. A quotation may stay open from one to the next. */
const sentencesOfLine = (line: string, heading: string): Array<Sentence> => {
  const curled = line.replace(BULLET, "").replace(/"([^"]*)"/g, "“$1”");
  const sentences: Array<Sentence> = [];
  let start = line.length - curled.length;
  let quoting = false;
  let earlierInLine = "";
  for (const part of curled.split(SENTENCE_END)) {
    const words = wordsOf(quoting ? `“${part}` : part);
    sentences.push({ source: line.slice(start, start + part.length), words, heading, earlierInLine });
    earlierInLine = `${earlierInLine}${words}. `.slice(0, MAX_SENTENCE);
    start += part.length + " ".length;
    if (/[“”]/.test(part)) quoting = part.lastIndexOf("“") > part.lastIndexOf("”");
  }
  return sentences;
};

/** A line introduces the list after it if it ends with a colon, or is a heading or in bold. */
const headingOf = (line: string, lastWords: string): string =>
  lastWords.endsWith(":") || /^[#*]/.test(line) ? lastWords.replace(/:$/, "") : "";

/** The sentences that the lead says in its own voice: none from a code block, a block quote or a quotation. */
export const sentencesOf = (text: string): Array<Sentence> => {
  const lines: Array<Array<Sentence>> = [];
  let heading = "";
  for (const raw of text.replace(CODE_BLOCK, "\n").split("\n")) {
    const line = raw.replace(/\s+/g, " ").trim();
    if (line === "" || line.startsWith(">")) continue;
    const isListItem = BULLET.test(line);
    const sentences = sentencesOfLine(line, isListItem ? heading : "");
    if (!isListItem) heading = headingOf(line, sentences.at(-1)?.words ?? "");
    lines.push(sentences);
  }
  return lines.flat();
};
