/** A tool is defined once. MCP, HTTP and embedding hosts all list and call it through the gate. */
import type { Output, ToolListing } from "@runwarden/protocol";
import type { CatalogueTool } from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { decoder } from "../decode.ts";
import type { Failure } from "../failures.ts";
import type { Principal } from "../principal.ts";
import type { Agent } from "../store/documents.ts";
import type { UseCase } from "../store/transaction.ts";

export interface ToolDefinition<I, O> {
  /** Its entry in the catalogue says whether it is a base tool, and whether it writes. */
  readonly name: string;
  readonly description: string;
  readonly input: Schema.Codec<I>;
  readonly output: Schema.Codec<O>;
  /** A hint that is left out is false. */
  readonly annotations: Partial<ToolListing["annotations"]>;
  /** For a write: what this call writes to. Without one, it has no consent. */
  readonly repository?: (caller: Agent, input: I) => UseCase<string | undefined>;
  /** The handler also runs when consent alone is missing, and must then write nothing through the connector. */
  readonly handlesMissingConsent?: boolean;
  /** `refusal` is set only when consent is missing, and says what the owner must do. */
  readonly handler: (caller: Agent, input: I, refusal: string | undefined) => UseCase<O>;
}

/** A call whose input has been checked. */
export interface Call {
  readonly repository: UseCase<string | undefined>;
  readonly run: (refusal: string | undefined) => UseCase<Output<"callTool">>;
}

export interface Tool {
  readonly name: string;
  /** A host's tool brings its own catalogue entry. */
  readonly entry?: CatalogueTool;
  readonly listing: () => ToolListing;
  readonly handlesMissingConsent: boolean;
  readonly prepare: (caller: Agent, input: unknown) => Effect.Effect<Call, Failure>;
}

export const principalFor = ({ name }: Agent): Principal => ({ kind: "agent", name });

export const noHints = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };

export const readOnly = { readOnlyHint: true, idempotentHint: true };

/** The input of a tool that takes none. An empty Struct would take anything. */
export const NoInput = Schema.Record(Schema.String, Schema.Never.annotate({ message: "unknown key" }));

/** What the result is on the wire, so that every caller gets the same. */
export const asJson = (result: unknown): Output<"callTool"> => JSON.parse(JSON.stringify(result));

const jsonSchemaOf = (of: Schema.Top, onExcessProperty: "error" | "ignore"): ToolListing["inputSchema"] => {
  const { schema, definitions } = Schema.toJsonSchemaDocument(of, { onExcessProperty });
  return { properties: {}, ...schema, ...(Object.keys(definitions).length > 0 && { $defs: definitions }) };
};

export const defineTool = <I, O>(definition: ToolDefinition<I, O>): Tool => {
  const { name, description, annotations, repository, handler } = definition;
  const decode = decoder(definition.input, `input for ${name}`);
  let listing: ToolListing | undefined;
  return {
    name,
    listing: () =>
      (listing ??= {
        name,
        description,
        inputSchema: jsonSchemaOf(definition.input, "error"),
        outputSchema: jsonSchemaOf(definition.output, "ignore"),
        annotations: { ...noHints, ...annotations },
      }),
    handlesMissingConsent: definition.handlesMissingConsent === true,
    prepare: (caller, given) =>
      Effect.map(decode(given), (input) => ({
        repository: repository?.(caller, input) ?? Effect.undefined,
        run: (refusal) => Effect.map(handler(caller, input, refusal), asJson),
      })),
  };
};
