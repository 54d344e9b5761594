/** Questions that want words. An engine may ask several at once, while a person gives one text in answer. */

export interface Option {
  readonly label: string;
  readonly description?: string | undefined;
}

export interface Part {
  readonly question: string;
  readonly options: ReadonlyArray<Option>;
}

const optionLine = ({ label, description }: Option): string => `- ${label}${description ? `: ${description}` : ""}`;

/** The text of a `question` event. Only a single question has `options`, since each is then a whole answer. */
export const wordsQuestion = (
  parts: ReadonlyArray<Part>,
): { readonly text: string; readonly options?: ReadonlyArray<string> } => {
  const [only] = parts;
  if (only !== undefined && parts.length === 1) {
    const explained = only.options.filter(({ description }) => description);
    const text = [only.question, ...explained.map(optionLine)].join("\n");
    return only.options.length > 0 ? { text, options: only.options.map(({ label }) => label) } : { text };
  }
  const numbered = parts.map(({ question, options }, at) =>
    [`${at + 1}. ${question}`, ...options.map(optionLine)].join("\n"),
  );
  return { text: [...numbered, "Number the answers, each on a line of its own: 1. …"].join("\n\n") };
};

/** One answer for each part, if the text numbers exactly that many, in order. */
export const numberedAnswers = (count: number, text: string): ReadonlyArray<string> | undefined => {
  const [before = "", ...pieces] = text.split(/^[ \t]*(\d+)[.):][ \t]+/m);
  const numbers = pieces.filter((_, at) => at % 2 === 0);
  const fits = before.trim() === "" && numbers.length === count && numbers.every((n, at) => Number(n) === at + 1);
  return fits ? pieces.filter((_, at) => at % 2 === 1).map((answer) => answer.trim()) : undefined;
};

/** One answer for each part. Words that cannot be shared out go whole to each, so that the model loses none. */
export const answersTo = (parts: ReadonlyArray<unknown>, text: string): ReadonlyArray<string> =>
  (parts.length > 1 ? numberedAnswers(parts.length, text) : undefined) ?? parts.map(() => text);
