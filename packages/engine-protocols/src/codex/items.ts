/** The items of a Codex thread that take time, and so are operations. */
import { budgetOf, type Call } from "../stream/actions.ts";
import { amount, type Fields, fields, list, phrase, text } from "../stream/json.ts";

interface Work {
  readonly name: string;
  /** What a person would call it: the command, the files or the tool. */
  readonly subject?: string | undefined;
  readonly call?: Call;
  readonly budgetMs?: number | undefined;
}

const toolCall = (owner: unknown, item: Fields, result: unknown): Work => ({
  name: [owner, item.tool].filter(text).join(".") || "tool",
  call: { tool: text(item.tool) ?? "tool", input: item.arguments, result: [item.status, result] },
  budgetMs: budgetOf(text(item.tool) ?? "", item.arguments),
});

const kinds = new Map<unknown, (item: Fields) => Work>([
  [
    "commandExecution",
    (item) => ({
      name: "shell",
      subject: text(item.command),
      call: {
        tool: "shell",
        input: { command: item.command, cwd: item.cwd },
        result: [item.exitCode, item.aggregatedOutput],
      },
    }),
  ],
  [
    "fileChange",
    (item) => ({
      name: "edit",
      subject: text(
        list(item.changes)
          .map((change) => fields(change).path)
          .filter(text)
          .join(", "),
      ),
      call: {
        tool: "edit",
        input: { path: fields(list(item.changes)[0]).path, changes: item.changes },
        result: item.status,
      },
      budgetMs: budgetOf("edit", item),
    }),
  ],
  ["mcpToolCall", (item) => toolCall(item.server, item, [item.result, item.error])],
  ["dynamicToolCall", (item) => toolCall(item.namespace, item, item.contentItems)],
  ["collabAgentToolCall", (item) => ({ name: phrase("sub-agent", item.tool) })],
  [
    "webSearch",
    (item) => ({ name: "web search", call: { tool: "web search", input: { query: item.query }, result: item.action } }),
  ],
  ["imageGeneration", () => ({ name: "image generation" })],
  [
    "sleep",
    (item) => ({ name: "sleep", call: { tool: "sleep", input: {}, result: null }, budgetMs: amount(item.durationMs) }),
  ],
  ["contextCompaction", () => ({ name: "compaction" })],
]);

export const workIn = (item: Fields): Work | undefined => kinds.get(item.type)?.(item);
