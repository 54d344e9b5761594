/** An agent's words inside a sentence or a field of ours. Secrets are masked in the whole text, before any cut. */
import { keepEnds, keepStart } from "./cut.ts";
import { withoutHidden } from "./hidden-characters.ts";
import { maskSecrets } from "./secrets/mask.ts";

const QUOTATION_MARK = /["“”„‟＂〝〞〟❝❞]/g;
const TAG = /[<＜﹤]([^<＜﹤>]*)(>?)/g;
const ROLE_IN_BRACKETS = /\[(\/?(?:inst|sys|assistant|user|human|developer|tool|runwarden)[^[\]]*)\]/gi;
const CODE_FENCE = /```+/g;

/** The whole text without escapes, invisible characters or secrets. */
export const readable = (text: string): string => maskSecrets(withoutHidden(text)).text;

const oneLine = (text: string): string => readable(text).replace(/\s+/g, " ").trim();

/** One line, with no tag, chat-template token, code fence or Markdown link left for a reader to obey. */
const inertLine = (text: string): string =>
  oneLine(text)
    .replace(TAG, (_: string, inside: string, end: string) => `‹${inside}${end && "›"}`)
    .replace(ROLE_IN_BRACKETS, "($1)")
    .replace(CODE_FENCE, "'''")
    .replaceAll("](", "] (");

/** One line of at most `max` characters, without secrets or hidden characters. A cut keeps the start. */
export const cleanText = (text: string, max: number): string => keepStart(oneLine(text), max);

/** As `cleanText`, but line breaks and indentation are kept. */
export const cleanLines = (text: string, max: number): string => keepStart(readable(text).trim(), max);

/** As `cleanText`, with its markup made inert. */
export const inertText = (text: string, max: number): string => keepStart(inertLine(text), max);

/**
 * One masked, inert line of at most `max` characters between “ and ”. A cut keeps both ends. The line holds no double
 * quotation mark, so it cannot get out.
 */
export const quote = (text: string, max: number): string =>
  `“${keepEnds(inertLine(text), max).replace(QUOTATION_MARK, "'")}”`;

/** A quotation, or null when there is nothing to read. One that is already quoted gets no second pair of marks. */
export const quoteIfAny = (text: string | null | undefined, max: number): string | null => {
  const quoted = quote((text ?? "").replace(/^“([^“”]*)”$/, "$1"), max);
  return quoted === "“”" ? null : quoted;
};

/** An id or a name inside one of our sentences: bare when it cannot be read as our own words, otherwise quoted. */
export const named = (name: string): string =>
  /^[\w.:@-]{1,64}$/.test(name) && !/\bstall/i.test(name) ? maskSecrets(name).text : quote(name, 64);

const ENDS_WITH_ITS_ONLY_QUOTATION = /^([^“”]*)“([^“”]*)”$/;

/**
 * A sentence of ours that may hold quotations, made inert and capped. One that only introduces a quotation, as an
 * outcome does, is cut inside it. Any other loses its end, and a quotation that the cut leaves open is closed.
 */
export const inertSentence = (text: string, max: number): string => {
  const line = inertLine(text);
  const [, introduction, quoted] = ENDS_WITH_ITS_ONLY_QUOTATION.exec(line) ?? [];
  if (introduction !== undefined && quoted !== undefined && introduction.length < max / 2) {
    return `${introduction}“${keepEnds(quoted, max - introduction.length - "“”".length)}”`;
  }
  return keepStart(line, max).replace(/“[^“”]*$/, "$&”");
};
