/** Everything that a command prints goes through here, so no text from an agent can drive the terminal. */
import { styleText } from "node:util";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Text, or text with a style. A line is made of several. */
export type Span = string | readonly [style: Style, text: string];
export type Line = ReadonlyArray<Span>;

const unsafe = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const inert = (text: string): string => text.replace(unsafe, (character) => (character === "\t" ? character : " "));

/** Line feeds and tabs stay. */
export const escapeControls = (text: string): string =>
  text.replace(unsafe, (c) => (c === "\n" || c === "\t" ? c : `\\u{${c.charCodeAt(0).toString(16)}}`));

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const textOf = (span: Span): string => (typeof span === "string" ? span : span[1]);

/** Styles apply only on a terminal that wants colour. */
export const render = (line: Line): string =>
  line
    .map((span) => (typeof span === "string" ? inert(span) : styleText(span[0], inert(span[1]))))
    .join("")
    .trimEnd();

/** A reader that has gone, such as `head`, has what it wanted. */
const endQuietly = (error: NodeJS.ErrnoException): never => process.exit(error.code === "EPIPE" ? 0 : 1);

export const write = (text: string): void => {
  if (!process.stdout.listeners("error").includes(endQuietly)) process.stdout.on("error", endQuietly);
  process.stdout.write(text);
};

/** Resolves once standard output has taken all that was written. If its reader has gone, the process ends instead. */
export const printed = (): Promise<void> =>
  new Promise((resolve) => process.stdout.write("", (error) => (error ? endQuietly(error) : resolve())));

/** A blank line, a bold title and the lines, or nothing when there are none. */
export const section = (title: string, lines: ReadonlyArray<Line>): Array<Line> =>
  lines.length > 0 ? [[], [["bold", title]], ...lines] : [];

const linesOf = (text: string): Array<Line> => text.split("\n").map((line) => [line]);

export const say = (what: string | ReadonlyArray<Line>): void =>
  write(`${(typeof what === "string" ? linesOf(what) : what).map(render).join("\n")}\n`);

export const warn = (text: string): void => console.error("%s", linesOf(text).map(render).join("\n"));

/** On one line. */
export const sayJson = (value: unknown): void =>
  write(`${JSON.stringify(value).replace(unsafe, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`);

/** Prints the data under `--json`, and otherwise the words. */
export const show = (asJson: boolean | undefined, data: unknown, words: string | ReadonlyArray<Line>): undefined => {
  if (asJson) sayJson(data);
  else say(words);
};

/** For an operation that answers with what it did. */
export const showDone = (asJson: boolean | undefined, done: { readonly message: string }): undefined =>
  show(asJson, done, done.message);
