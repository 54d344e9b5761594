import { Failure } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";

export const invalid = (message: string): Failure => new Failure({ code: "invalid", message });

/** A refusal repeats what it was given, which may be megabytes. */
export const brief = (text: string): string => (text.length > 400 ? `${text.slice(0, 400)}…` : text);

const explain = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) => {
    if (issue._tag === "UnexpectedKey") return "unknown key";
    return issue._tag === "MissingKey" ? "required" : SchemaIssue.defaultLeafHook(issue);
  },
});

/** A tagged union's members are printed as types, which are too long to show them all. */
const tagsOnly = (message: string): string =>
  message.replace(/(\| )?\{ readonly "(\w+)": ("[^"]+"), \.\.\. \}/g, (_, or, tag, value) =>
    or ? `| ${value}` : `${tag} to be ${value}`,
  );

/** Refuses unknown keys, because a misspelt one would otherwise be dropped in silence. The refusal names the field. */
export const decoder = <A>(
  schema: Schema.Decoder<A>,
  what: string,
): ((input: unknown) => Effect.Effect<A, Failure>) => {
  const decode = Schema.decodeUnknownEffect(schema, { onExcessProperty: "error", reportInput: true });
  return (input) =>
    Effect.mapError(decode(input), ({ issue }) => {
      const [first] = explain(issue).issues;
      const field = first?.path?.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
      const where = field ? `${field.replace(/^\./, "")}: ` : "";
      return invalid(brief(`Invalid ${what}: ${where}${tagsOnly(first?.message ?? "")}`));
    });
};

/** In JavaScript, as in JSON, a key that is undefined means the same as one that is left out. */
export const withoutUndefined = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(withoutUndefined);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  const defined = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(defined.map(([key, field]) => [key, withoutUndefined(field)]));
};
