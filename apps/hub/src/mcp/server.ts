/** What the MCP server says and does, over either transport. It holds no tools: each request asks the gate. */
import type { Output } from "@runwarden/protocol";
import { leadInstructions } from "@runwarden/supervisor";
import * as McpProtocol from "effect/ai/McpProtocol";
import * as McpSchema from "effect/ai/McpSchema";
import type * as McpServer from "effect/ai/McpServer";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import manifest from "../../package.json" with { type: "json" };

/** The revisions that open with `initialize`. */
export const sessionProtocols = [McpProtocol.v2025_11_25, McpProtocol.v2025_06_18, McpProtocol.v2025_03_26] as const;

export const serverOptions = {
  name: "runwarden",
  version: manifest.version,
  instructions: leadInstructions,
  protocols: [McpProtocol.v2026_07_28, ...sessionProtocols],
} as const;

/** One agent's way to the gate. */
export interface Gate {
  readonly list: Effect.Effect<Output<"listTools">, { readonly message: string }>;
  readonly call: (
    tool: string,
    input: Readonly<Record<string, unknown>>,
  ) => Effect.Effect<Output<"callTool">, { readonly message: string }>;
}

const decodeTools = Schema.decodeUnknownEffect(Schema.Array(McpSchema.Tool));

/** A refusal is a result, not a protocol error, so that the model reads it and can say what the owner must do. */
export const toolSourceFor = (gate: Gate): McpServer.ToolSourceOptions => ({
  list: gate.list.pipe(
    Effect.flatMap(decodeTools),
    Effect.mapError(({ message }) => new McpSchema.InternalError({ message })),
  ),
  call: (tool, input) =>
    Effect.match(gate.call(tool, input), {
      onSuccess: (result) => {
        const text = JSON.stringify(result);
        return new McpSchema.CallToolResult({ content: [{ type: "text", text }], structuredContent: JSON.parse(text) });
      },
      onFailure: ({ message }) =>
        new McpSchema.CallToolResult({ content: [{ type: "text", text: message }], isError: true }),
    }),
});
