import { redact } from "./redact.ts";

const TERMINAL_ESCAPE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding control characters is the purpose
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]*|\x1b[ -/]*[0-~]?/g;
const LINE_BREAK = /\r\n|[\r\v\f\x85\u2028\u2029]/g;
const INVISIBLE = /(?:(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{DI}]){1,999}/gu;
/** Emoji and several scripts need these after a letter that is not ASCII; anywhere else they only hide something. */
const JOINER = /^\ufe0f?[\u200c\u200d]?$/u;
const QUOTATION_MARK = /["“”„‟＂〝〞〟❝❞]/g;

/** Secrets are looked for last, so that one split by an escape or a zero-width character is still found. */
const readable = (text: string): string =>
  redact(
    text
      .replace(TERMINAL_ESCAPE, "")
      .replace(LINE_BREAK, "\n")
      .replace(INVISIBLE, (run: string, at: number, whole: string) =>
        whole.charCodeAt(at - 1) > 127 && JOINER.test(run) ? run : "",
      ),
  );

/** Cuts to `max` UTF-16 units, the ellipsis included, and never through a surrogate pair. */
export const cap = (text: string, max: number): string => {
  if (text.length <= max) return text;
  return max < 1 ? "" : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
};

/** One line of at most `max` characters, without escapes, control or bidi characters. Secrets go before the cut. */
export const cleanText = (text: string, max: number): string => cap(readable(text).replace(/\s+/g, " ").trim(), max);

/** As `cleanText`, but line breaks and indentation are kept. */
export const cleanLines = (text: string, max: number): string => cap(readable(text).trim(), max);

/** As `cleanText`, and no tag, chat-template token, code fence or Markdown link is left for a reader to obey. */
export const inertText = (text: string, max: number): string =>
  cap(
    cleanText(text, max)
      .replace(/[<＜﹤]([^<＜﹤>]*)(>?)/g, (_: string, inside: string, end: string) => `‹${inside}${end && "›"}`)
      .replace(/\[(\/?(?:inst|sys|assistant|user|human|developer|tool|runwarden)[^[\]]*)\]/gi, "($1)")
      .replace(/```+/g, "'''")
      .replaceAll("](", "] ("),
    max,
  );

/** Inert text of at most `max` characters between “ and ”. It holds no double quotation mark, so it cannot get out. */
export const quote = (text: string, max: number): string => `“${inertText(text, max).replace(QUOTATION_MARK, "'")}”`;

/** A quotation, or null when there is nothing to read. Text that is already a quotation gets no second pair of marks. */
export const quoteIfAny = (text: string | null | undefined, max: number): string | null => {
  const quoted = quote((text ?? "").replace(/^“([^“”]*)”$/, "$1"), max);
  return quoted === "“”" ? null : quoted;
};

/** An id or a name inside one of our sentences: bare when it cannot be read as our own words, otherwise quoted. */
export const named = (name: string): string =>
  /^[\w.:@-]{1,64}$/.test(name) && !/\bstall/i.test(name) ? redact(name) : quote(name, 64);

/** A sentence of ours that may hold quotations, made inert and capped. A quotation that the cut opens is closed. */
export const inertSentence = (text: string, max: number): string => inertText(text, max).replace(/“[^“”]*$/, "$&”");
