/** A host's own tools, turned into ones that the gate treats like any other. */
import type { ToolListing } from "@runwarden/protocol";
import { Name } from "@runwarden/protocol/internal";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as JsonSchema from "effect/JsonSchema";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import * as SchemaRepresentation from "effect/SchemaRepresentation";
import { toolCatalogue } from "../agents/catalogue.ts";
import { decoder } from "../kernel/decode.ts";
import { type Failure, fail } from "../ports/failures.ts";
import type { CallableTool } from "../ports/tool.ts";
import { asJson, noHints } from "./tool.ts";

type Fields = Readonly<Record<string, unknown>>;

export interface HostTool {
  readonly name: string;
  readonly description: string;
  /** The JSON Schema of an object. Input that does not fit it never reaches `handler`. */
  readonly inputSchema: Fields;
  /** A result that is not an object reaches the agent as `{result}`. What it throws is quoted to the agent. */
  handler(input: Fields, context: { readonly agent: string; readonly signal: AbortSignal }): unknown;
  /** A call then needs the owner's consent for this connector and for what `repository` says that it writes to. */
  readonly writes?: { readonly connector: string; repository(input: Fields): string } | undefined;
  /** Every agent has it without a grant. */
  readonly base?: boolean | undefined;
  /** MCP's hints. By default it is taken to be destructive, and to reach outside. */
  readonly annotations?: Partial<ToolListing["annotations"]> | undefined;
}

const Callback = Schema.declare(Predicate.isFunction, { expected: "a function" });

const decodeShapes = decoder(
  Schema.Struct({
    tools: Schema.Array(
      Schema.Struct({
        name: Schema.String.check(
          Schema.isPattern(/^[A-Za-z][\w-]{0,47}$/, { expected: "1 to 48 letters, digits, _ or - (a letter first)" }),
        ),
        description: Schema.NonEmptyString,
        inputSchema: Schema.StructWithRest(Schema.Struct({ type: Schema.Literal("object") }), [
          Schema.Record(Schema.String, Schema.Unknown),
        ]),
        handler: Callback,
        writes: Schema.optional(Schema.Struct({ connector: Name, repository: Callback })),
        base: Schema.optional(Schema.Boolean),
        annotations: Schema.optional(Schema.Record(Schema.String, Schema.Boolean)),
      }),
    ),
  }),
  "option",
);

const reasonOf = (error: unknown): string => (Predicate.isError(error) ? error.message : String(error));

const schemaOf = ({ inputSchema }: HostTool): Schema.Codec<Fields> => {
  const draft07 = String(inputSchema.$schema).includes("draft-07") || "definitions" in inputSchema;
  const document = (draft07 ? JsonSchema.fromSchemaDraft07 : JsonSchema.fromSchemaDraft2020_12)(inputSchema);
  return Schema.make(SchemaRepresentation.fromJsonSchemaDocument(document, { patterns: "apply" }).ast);
};

const toTool = (host: HostTool, schema: Schema.Codec<Fields>): CallableTool => {
  const { name, description, inputSchema, writes, base } = host;
  const decode = decoder(schema, `input for ${name}`);
  const annotations = {
    ...noHints,
    destructiveHint: !host.annotations?.readOnlyHint,
    openWorldHint: true,
    ...host.annotations,
  };
  const failed = (error: unknown): Failure => fail("refused", `${name} failed: ${quote(reasonOf(error), 500)}`);
  return {
    name,
    entry: { name, base, writes },
    listing: () => ({ name, description, inputSchema, annotations }),
    handlesMissingConsent: false,
    prepare: (caller, given) =>
      Effect.map(decode(given), (input) => ({
        repository: Effect.try({ try: () => writes && String(writes.repository(input) ?? ""), catch: failed }),
        run: () =>
          Effect.tryPromise({
            try: async (signal) => {
              const wrapped = asJson({ result: (await host.handler(input, { agent: caller.name, signal })) ?? null });
              return Predicate.isObject(wrapped.result) ? wrapped.result : wrapped;
            },
            catch: failed,
          }),
      })),
  };
};

/** Checks a host's tools, and gives the `tools` of `Settings`. */
export const hostTools = Effect.fnUntraced(function* (
  tools: ReadonlyArray<HostTool>,
): Effect.fn.Return<ReadonlyArray<CallableTool>, Failure> {
  yield* decodeShapes({ tools });
  const taken = new Set(toolCatalogue.map(({ name }) => name));
  return yield* Effect.forEach(tools, (tool) => {
    if (taken.has(tool.name))
      return fail("invalid", `Invalid option: tools: there is already a tool named ${tool.name}`);
    taken.add(tool.name);
    return Effect.try({
      try: () => toTool(tool, schemaOf(tool)),
      catch: (error) => fail("invalid", `Invalid option: tools: the inputSchema of ${tool.name}: ${reasonOf(error)}`),
    });
  });
});
