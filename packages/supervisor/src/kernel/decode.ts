import { cleanLines } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import { type Failure, fail } from "../ports/failures.ts";

/** A refusal repeats what it was given, which may be megabytes, or a secret. */
export const brief = (text: string): string => cleanLines(text, 400);

const unknownKey = ({ ast }: SchemaIssue.UnexpectedKey): string => {
  const keys = ast._tag === "Objects" ? ast.propertySignatures.map(({ name }) => String(name)) : [];
  return keys.length === 0 ? "unknown key" : `unknown key; expected one of ${keys.join(", ")}`;
};

const explain = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) => {
    if (issue._tag === "UnexpectedKey") return unknownKey(issue);
    return issue._tag === "MissingKey" ? "required" : SchemaIssue.defaultLeafHook(issue);
  },
});

/** A tagged union's members are printed as types, which are too long to show them all. */
const tagsOnly = (message: string): string =>
  message.replace(/(\| )?\{ readonly "(\w+)": ("[^"]+"), \.\.\. \}/g, (_, or, tag, value) =>
    or ? `| ${value}` : `${tag} to be ${value}`,
  );

/** Refuses unknown keys, because a misspelt one would otherwise be dropped in silence. The refusal names the field, and the valid ones. */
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
      return fail("invalid", brief(`Invalid ${what}: ${where}${tagsOnly(first?.message ?? "")}`));
    });
};
