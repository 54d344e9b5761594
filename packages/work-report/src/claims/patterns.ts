/** Builds a long pattern from short, named ones. The parts' own flags are ignored. */

export const anyOf = (...choices: ReadonlyArray<RegExp>): RegExp =>
  new RegExp(`(?:${choices.map(({ source }) => source).join("|")})`);

/** A template whose text is read as a pattern, and in which each inserted pattern is one group. */
export const pattern = (text: TemplateStringsArray, ...parts: ReadonlyArray<RegExp>): RegExp =>
  new RegExp(String.raw(text, ...parts.map(({ source }) => `(?:${source})`)));

/** Any of the choices, as whole words. */
export const wholeWords = (...choices: ReadonlyArray<RegExp>): RegExp => pattern`\b${anyOf(...choices)}\b`;

/** The pattern, for replacing every match. */
export const everywhere = ({ source }: RegExp): RegExp => new RegExp(source, "g");
