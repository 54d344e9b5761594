/** An MCP server on standard streams, whose tool `ask` puts its input to the person, and returns what came back. */
import { createInterface } from "node:readline";

const write = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "forms", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "ask", inputSchema: { type: "object" } }] }),
};

let call: unknown;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (method === "tools/call") {
    call = id;
    write({ id: "form", method: "elicitation/create", params: params.arguments });
  } else if (id === "form") write({ id: call, result: { content: [{ type: "text", text: JSON.stringify(result) }] } });
  else if (results[method]) write({ id, result: results[method](params) });
  else if (id !== undefined) write({ id, error: { code: -32601, message: "Method not found" } });
}
