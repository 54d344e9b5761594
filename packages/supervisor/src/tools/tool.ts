/** A tool is defined once. MCP, HTTP and embedding hosts all list and call it through the gate. */
import type { Output, ToolListing } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { decoder } from "../kernel/decode.ts";
import type { Dispatcher } from "../kernel/dispatcher.ts";
import type { ThisHub } from "../kernel/hub.ts";
import type { UseCase } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import type { Principal } from "../ports/principal.ts";
import type { CallableTool } from "../ports/tool.ts";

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
  readonly handler: (caller: Agent, input: I, refusal: string | undefined) => UseCase<O, Dispatcher>;
}

export type Tool = CallableTool<ThisHub | Dispatcher>;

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
