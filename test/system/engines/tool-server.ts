/** An MCP server over HTTP with one tool, `ping`, that answers only to its token. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";

/** Like a busy or distant hub. An engine must not begin its first turn without the tools. */
const greetsAfterMs = 2_000;

export const startToolServer = async () => {
  const token = `token-${randomUUID()}`;
  const results = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "runwarden", version: "1" },
    }),
    "tools/list": () => ({
      tools: [
        { name: "ping", description: "Ping", inputSchema: { type: "object", properties: { who: { type: "string" } } } },
      ],
    }),
    "tools/call": (params) => ({ content: [{ type: "text", text: `pong ${params.arguments.who}` }] }),
  };
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (method === "initialize") await delay(greetsAfterMs);
    const result = results[method]?.(params);
    const reply = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    tools: { url: `http://127.0.0.1:${server.address().port}/mcp`, token },
    close: () => void server.close().closeAllConnections(),
  };
};
