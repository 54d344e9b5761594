/** Places in a text, and the text with those places replaced. */

/** `end` is the first character after it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * Every match of a global pattern that cannot match nothing. `matchAll` would copy the pattern at each call, which
 * costs many times more than searching a short text.
 */
export const matchesOf = (pattern: RegExp, text: string): Array<RegExpExecArray> => {
  const matches: Array<RegExpExecArray> = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
};

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

/** The span of `tail`, with which the match ends. */
export const spanAtEnd = (match: RegExpExecArray, tail: string): Span => {
  const { end } = spanOf(match);
  return { start: end - tail.length, end };
};

/** The spans in order, with those that overlap or touch made one. */
export const merged = (spans: ReadonlyArray<Span>): Array<Span> => {
  const apart: Array<Span> = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && span.start <= last.end) apart[apart.length - 1] = { ...last, end: Math.max(last.end, span.end) };
    else apart.push(span);
  }
  return apart;
};

/** `spans` are in order and apart. */
export const replaced = (text: string, spans: ReadonlyArray<Span>, replacement: string): string => {
  let result = "";
  let from = 0;
  for (const { start, end } of spans) {
    result += text.slice(from, start) + replacement;
    from = end;
  }
  return result + text.slice(from);
};
