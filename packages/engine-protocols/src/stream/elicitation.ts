/** An MCP server's request to the person: a form that is filled from words, or else an approval. */
import { needsWords } from "./driver.ts";
import { type Fields, fields, list, phrase, text } from "./json.ts";
import { numberedAnswers, wordsQuestion } from "./words.ts";

export interface Elicitation {
  readonly server: unknown;
  readonly message: unknown;
  /** MCP's flat JSON Schema of the form. */
  readonly schema: unknown;
  /** A page that the person is asked to visit. */
  readonly url?: unknown;
}

interface Field {
  readonly key: string;
  readonly schema: Fields;
  readonly required: boolean;
}

type Choice = readonly [label: string, value: unknown];

const skip = "-";
const yesOrNo: ReadonlyArray<Choice> = [
  ["yes", true],
  ["no", false],
];

const fieldsOf = (schema: unknown): ReadonlyArray<Field> =>
  Object.entries(fields(fields(schema).properties)).map(([key, property]) => ({
    key,
    schema: fields(property),
    required: list(fields(schema).required).includes(key),
  }));

const choicesOf = (schema: Fields): ReadonlyArray<Choice> => {
  if (schema.type === "boolean") return yesOrNo;
  const { enum: values, enumNames, oneOf, anyOf } = schema.type === "array" ? fields(schema.items) : schema;
  const titled = list(oneOf ?? anyOf).map((choice) => [fields(choice).title, fields(choice).const]);
  const plain = list(values).map((value, at) => [list(enumNames)[at], value]);
  return [...titled, ...plain].flatMap(
    ([title, value]): Array<Choice> => (typeof value === "string" ? [[text(title) ?? value, value]] : []),
  );
};

const nameOf = ({ key, schema }: Field): string => text(schema.title) ?? key;

const wordingOf = (field: Field): string => {
  const { description, type } = field.schema;
  return phrase(
    text(description) ? `${nameOf(field)}: ${description}` : nameOf(field),
    type === "array" && "(one or more, with commas between)",
    !field.required && `(or ${skip} for none)`,
  );
};

/** The fields of a `question` event. */
export const elicitationQuestion = ({
  server,
  message,
  schema,
  url,
}: Elicitation): { readonly text: string; readonly kind?: "words"; readonly options?: ReadonlyArray<string> } => {
  const opening = phrase(text(server) ?? "An MCP server", "asks:", message, url);
  const parts = fieldsOf(schema).map((field) => ({
    question: wordingOf(field),
    options: choicesOf(field.schema).map(([label]) => ({ label })),
  }));
  if (parts.length === 0) return { text: opening };
  const form = wordsQuestion(parts);
  return { ...form, kind: "words", text: `${opening}\n${form.text}` };
};

/** Undefined when the words are not of the field's kind. */
const valueIn = (words: string, schema: Fields): unknown => {
  const choices = choicesOf(schema);
  const choose = (word: string): unknown =>
    choices.find((choice) => choice.some((name) => `${name}`.toLowerCase() === word.trim().toLowerCase()))?.[1];
  if (schema.type === "array") {
    const chosen = words.split(",").map(choose);
    return chosen.includes(undefined) ? undefined : chosen;
  }
  if (choices.length > 0) return choose(words);
  if (schema.type === "integer") return /^-?\d+$/.test(words) ? Number(words) : undefined;
  if (schema.type === "number") return /^-?\d*\.?\d+$/.test(words) ? Number(words) : undefined;
  return words;
};

/** MCP's result, or why the words do not fill the form. */
export const elicitationResult = (
  { schema }: Elicitation,
  decision: "allow" | "deny",
  words: string | undefined,
): { readonly action: "accept" | "decline"; readonly content?: Fields } | { readonly refused: string } => {
  if (decision === "deny") return { action: "decline" };
  const form = fieldsOf(schema);
  if (form.length === 0) return { action: "accept", content: {} };
  if (words === undefined) return needsWords;
  const answers = form.length === 1 ? [words.trim()] : numberedAnswers(form.length, words);
  if (answers === undefined)
    return { refused: `give ${form.length} answers, each on a line that starts with its number` };
  const content = new Map<string, unknown>();
  for (const [at, field] of form.entries()) {
    const answer = answers[at] ?? skip;
    if (answer === skip && !field.required) continue;
    const value = valueIn(answer, field.schema);
    const labels = choicesOf(field.schema).map(([label]) => label);
    if (value === undefined) {
      return { refused: `${nameOf(field)} takes ${labels.join(" or ") || `digits (${field.schema.type})`}` };
    }
    content.set(field.key, value);
  }
  return { action: "accept", content: Object.fromEntries(content) };
};
