/** As much of the OpenAI Responses and Anthropic Messages APIs as the engines need to take a turn. */
import { randomUUID } from "node:crypto";

export type Reply =
  | { say: string }
  | { shell: string }
  /** A tool of the MCP server `runwarden`. */
  | { mcp: string; input?: object }
  /** One of the engine's own tools, by its own name. */
  | { tool: string; input: object; namespace?: string };

export interface Entry {
  role: "user" | "model" | "tool";
  text: string;
}

export interface Refusal {
  status: number;
  headers?: Record<string, string>;
  body: object;
}

/** Every reply reports this use. Its total is `tokensPerReply`. */
const use = { fresh: 10, cached: 100, output: 5 };
export const tokensPerReply = use.fresh + use.cached + use.output;

const fresh = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;
const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");

/** The models that Codex's users have are told of their tools in the input, and call most of them from a script. */
export const inCodeMode = (body): boolean => body.input?.some((item) => item.type === "additional_tools") === true;

export const responses = {
  conversation: (body): Entry[] =>
    body.input.flatMap((item) => {
      if (item.type?.endsWith("_call")) return [{ role: "model", text: item.arguments ?? item.input }];
      if (item.type === "agent_message") return [{ role: "user", text: JSON.stringify(item.content) }];
      if (item.type?.endsWith("_call_output")) return [{ role: "tool", text: textOf(item.output) }];
      if (item.role === undefined) return [];
      return [{ role: item.role === "assistant" ? "model" : "user", text: textOf(item.content) }];
    }),

  events: (reply: Reply, body) => {
    const call = (name, input, namespace?) => ({
      type: "function_call",
      call_id: fresh("call"),
      name,
      namespace,
      arguments: JSON.stringify(input ?? {}),
    });
    const script = (name, input) => ({
      type: "custom_tool_call",
      call_id: fresh("call"),
      name: "exec",
      input: `text(await tools.${name}(${JSON.stringify(input)}))`,
    });
    const item = () => {
      if ("shell" in reply && inCodeMode(body)) return script("exec_command", { cmd: reply.shell });
      if ("shell" in reply) return call("exec_command", { cmd: reply.shell, yield_time_ms: 30_000 });
      if ("mcp" in reply) return call(reply.mcp, reply.input, "mcp__runwarden");
      if ("tool" in reply) return call(reply.tool, reply.input, reply.namespace);
      return {
        type: "message",
        id: fresh("msg"),
        role: "assistant",
        content: [{ type: "output_text", text: reply.say }],
      };
    };
    const id = fresh("resp");
    const usage = {
      input_tokens: use.fresh + use.cached,
      input_tokens_details: { cached_tokens: use.cached },
      output_tokens: use.output,
      total_tokens: tokensPerReply,
    };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: item() },
      { type: "response.completed", response: { id, usage } },
    ];
  },

  limit: (resetsAt: number): Refusal => ({
    status: 429,
    headers: {
      "x-codex-primary-used-percent": "100",
      "x-codex-primary-window-minutes": "300",
      "x-codex-primary-reset-at": `${Math.floor(resetsAt / 1000)}`,
    },
    body: { error: { type: "usage_limit_reached", message: "Limit reached", resets_at: Math.floor(resetsAt / 1000) } },
  }),

  unauthorized: (): Refusal => ({
    status: 401,
    body: { error: { type: "invalid_request_error", code: "invalid_api_key", message: "Incorrect API key provided" } },
  }),
};

export const messages = {
  conversation: (body): Entry[] =>
    body.messages.flatMap(({ role, content }) => {
      const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
      return parts.map((part) => {
        if (role === "assistant") return { role: "model", text: part.text ?? JSON.stringify(part.input ?? {}) };
        if (part.type === "tool_result") return { role: "tool", text: textOf(part.content) };
        return { role: "user", text: part.text ?? "" };
      });
    }),

  events: (reply: Reply, body) => {
    const opencode = body.tools?.some((tool) => tool.name === "bash");
    const call = (name, input) => ({
      start: { type: "tool_use", id: fresh("toolu"), name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(input ?? {}) },
    });
    const block = () => {
      if ("shell" in reply) return call(opencode ? "bash" : "Bash", { command: reply.shell, description: "Run it" });
      if ("mcp" in reply) return call(`${opencode ? "runwarden_" : "mcp__runwarden__"}${reply.mcp}`, reply.input);
      if ("tool" in reply) return call(reply.tool, reply.input);
      return { start: { type: "text", text: "" }, delta: { type: "text_delta", text: reply.say } };
    };
    const { start, delta } = block();
    const usage = { input_tokens: use.fresh, cache_read_input_tokens: use.cached, output_tokens: 1 };
    const message = { id: fresh("msg"), type: "message", role: "assistant", model: body.model, content: [], usage };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: start },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: "say" in reply ? "end_turn" : "tool_use" },
        usage: { output_tokens: use.output },
      },
      { type: "message_stop" },
    ];
  },

  limit: (resetsAt: number): Refusal => ({
    status: 429,
    headers: {
      "retry-after": `${Math.max(1, Math.ceil((resetsAt - Date.now()) / 1000))}`,
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": `${Math.floor(resetsAt / 1000)}`,
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    },
    body: { type: "error", error: { type: "rate_limit_error", message: "Rate limit reached" } },
  }),

  unauthorized: (): Refusal => ({
    status: 401,
    body: { type: "error", error: { type: "authentication_error", message: "invalid x-api-key" } },
  }),
};

/** Gemini's API, for words alone. Saying nothing stands for a reply that was blocked for safety. */
export const generateContent = {
  conversation: (body): Entry[] =>
    body.contents.map(({ role, parts }) => ({ role: role === "model" ? "model" : "user", text: textOf(parts) })),

  events: ({ say }) => {
    const said = { content: { role: "model", parts: [{ text: say }] }, finishReason: "STOP" };
    return [{ candidates: [say === "" ? { finishReason: "SAFETY" } : said] }];
  },
};
