/** The config file: JSON, in which comments and trailing commas are allowed. */
import { GitHubOptions } from "@runwarden/github";
import { NotifyTarget, WardenSettings } from "@runwarden/hub";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaAST from "effect/SchemaAST";
import * as SchemaIssue from "effect/SchemaIssue";
import * as SchemaParser from "effect/SchemaParser";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

const { policy, delivery, timings, maxQueuedRuns, timeZone } = WardenSettings.fields;

const { baseUrl, apiVersion, timeoutMs, writeGapMs, app } = GitHubOptions.fields;
const { appId, installationId } = app.schema.fields;

const GitHub = Schema.Struct({
  token: Schema.optionalKey(
    Schema.Never.annotate({ message: "Keep the token out of this file: use tokenFile, or RUNWARDEN_GITHUB_TOKEN" }),
  ),
  tokenFile: Schema.optionalKey(Schema.NonEmptyString),
  app: Schema.optionalKey(Schema.Struct({ appId, installationId, privateKeyFile: Schema.NonEmptyString })),
  baseUrl,
  apiVersion,
  timeoutMs,
  writeGapMs,
}).check(Schema.makeFilter((given) => !(given.tokenFile && given.app) || "Give tokenFile or app, not both"));

const Config = Schema.Struct({
  policy,
  // Any text, because `check` judges the runs of hosts with other rules for names.
  agents: Schema.optionalKey(Schema.Record(Schema.String, Schema.Struct({ policy }))),
  delivery,
  timings,
  maxQueuedRuns,
  timeZone,
  github: Schema.optionalKey(GitHub),
  notify: Schema.optionalKey(NotifyTarget),
});
export type Config = typeof Config.Type;

const decode = SchemaParser.decodeUnknownResult(Config, { errors: "all", onExcessProperty: "error" });

const unknownKey = ({ ast }: SchemaIssue.UnexpectedKey): string => {
  const fields = SchemaAST.isObjects(ast) ? ast.propertySignatures : [];
  const valid = fields.filter(({ type }) => !SchemaAST.isNever(type)).map(({ name }) => String(name));
  return `unknown key. The keys here are ${valid.join(", ")}.`;
};

const listIssues = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) => (issue._tag === "UnexpectedKey" ? unknownKey(issue) : SchemaIssue.defaultLeafHook(issue)),
});

interface Fault {
  readonly offset: number;
  readonly message: string;
}

/** The parser would keep the last of two, and the first would be ignored unnoticed. */
const repeatedKeys = ({ type, children = [] }: Node): Array<Fault> => {
  const keys = type === "object" ? children.map((property) => property.children?.[0]?.value) : [];
  return children.flatMap((child, index) => [
    ...(type === "object" && keys.indexOf(keys[index]) < index
      ? [{ offset: child.offset, message: `${JSON.stringify(keys[index])} is given twice` }]
      : []),
    ...repeatedKeys(child),
  ]);
};

const syntaxFault = ({ error, offset }: ParseError): Fault => ({
  offset,
  message: `not valid JSON: ${printParseErrorCode(error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase()}`,
});

/** Throws an error with a line for each fault, as `FILE:LINE:COLUMN: cause`. */
export const parseConfig = (text: string, file: string): Config => {
  const refusal = (faults: ReadonlyArray<Fault>): Error => {
    const lines = faults.map(({ offset, message }) => {
      const before = text.slice(0, offset).split(/\r\n|\r|\n/);
      return `${file}:${before.length}:${(before.at(-1)?.length ?? 0) + 1}: ${message}`;
    });
    return new Error(lines.join("\n"));
  };
  const errors: Array<ParseError> = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw refusal([syntaxFault(errors[0])]);
  if (!tree) return {};
  const repeats = repeatedKeys(tree);
  if (repeats.length > 0) throw refusal(repeats);

  const decoded = decode(getNodeValue(tree));
  if (Result.isSuccess(decoded)) return decoded.success;
  throw refusal(
    listIssues(decoded.failure).issues.map(({ path = [], message }) => {
      const keys = path.map(String);
      const offset = findNodeAtLocation(tree, keys)?.parent?.offset ?? tree.offset;
      return { offset, message: `${keys.join(".") || "the file"}: ${message}` };
    }),
  );
};
