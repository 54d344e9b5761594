export interface Sentence {
  /** As the lead wrote it. */
  readonly source: string;
  /** In lower case, without Markdown, contractions or quoted speech. */
  readonly words: string;
  /** The words of the line that introduces this list item, or "". */
  readonly heading: string;
}

const CODE_BLOCK = /```[\s\S]*?(?:```|$)/g;
const BULLET = /^(?:[-*+•]|\d+[.)]) /;
const SENTENCE_END = /(?<=[.!?…][*_"”)]{0,3}) /;
/** Longer than any sentence of prose, and short enough to bound the patterns that read one. */
const MAX_SENTENCE = 600;

const REWRITES: ReadonlyArray<readonly [RegExp, string]> = [
  [/[‘’]/g, "'"],
  [/\[([^[\]]*)\]\([^()]*\)/g, "$1"],
  [/~~.*?~~|[*`]|^#+|\b_+|_+\b|[\p{Extended_Pictographic}✓✗]|\ufe0f/gu, ""],
  [/(?<!\w)'([^']+)'(?!\w)/g, "“$1”"],
  [/“(\S+)”/g, "$1"],
  [/“[^“”]*”?/g, "quoted"],
  [/\b(?:can't|cannot)\b/g, "can not"],
  [/\bwon't\b/g, "will not"],
  [/n't\b/g, " not"],
  [/'ll\b/g, " will"],
  [/'ve\b/g, " have"],
  [/(?:'re|'m| am)\b/g, " are"],
  [/\b(it|that|there|he|she)'s\b/g, "$1 is"],
  [/ +/g, " "],
  [/[ .!…|]+$|^[ |]+/g, ""],
];

const wordsOf = (source: string): string =>
  REWRITES.reduce((text, [from, to]) => text.replace(from, to), source.slice(0, MAX_SENTENCE).toLowerCase());

/** The sentences that the lead says in its own voice: none from a code block, a block quote or a quotation. */
export const sentencesOf = (text: string): Array<Sentence> => {
  const sentences: Array<Sentence> = [];
  let heading = "";
  for (const raw of text.replace(CODE_BLOCK, "\n").split("\n")) {
    const line = raw.replace(/\s+/g, " ").trim();
    if (line === "" || line.startsWith(">")) continue;
    const listed = BULLET.test(line);
    const curled = line.replace(BULLET, "").replace(/"([^"]*)"/g, "“$1”");
    let start = line.length - curled.length;
    let quoting = false;
    let words = "";
    for (const part of curled.split(SENTENCE_END)) {
      words = wordsOf(quoting ? `“${part}` : part);
      sentences.push({ source: line.slice(start, start + part.length), words, heading: listed ? heading : "" });
      start += part.length + 1;
      if (/[“”]/.test(part)) quoting = part.lastIndexOf("“") > part.lastIndexOf("”");
    }
    if (!listed) heading = words.endsWith(":") || /^[#*]/.test(line) ? words.replace(/:$/, "") : "";
  }
  return sentences;
};
