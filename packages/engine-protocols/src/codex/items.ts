/** The items of a Codex thread that take time, and so are operations. */
import { amount, type Fields, fields, list, phrase, text } from "../stream/json.ts";

interface Work {
  readonly name: string;
  /** What a person would call it: the command, the files or the tool. */
  readonly subject?: string | undefined;
  readonly evidence?: unknown;
  readonly budgetMs?: number | undefined;
}

const toolCall = (owner: unknown, item: Fields, result: unknown): Work => ({
  name: [owner, item.tool].filter(text).join(".") || "tool",
  evidence: [item.arguments, item.status, result],
});

const kinds = new Map<unknown, (item: Fields) => Work>([
  [
    "commandExecution",
    (item) => ({
      name: "shell",
      subject: text(item.command),
      evidence: [item.command, item.cwd, item.exitCode, item.aggregatedOutput],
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
      evidence: [item.changes, item.status],
    }),
  ],
  ["mcpToolCall", (item) => toolCall(item.server, item, [item.result, item.error])],
  ["dynamicToolCall", (item) => toolCall(item.namespace, item, item.contentItems)],
  ["collabAgentToolCall", (item) => ({ name: phrase("sub-agent", item.tool) })],
  ["webSearch", (item) => ({ name: "web search", evidence: [item.query, item.action] })],
  ["imageGeneration", () => ({ name: "image generation" })],
  ["sleep", (item) => ({ name: "sleep", budgetMs: amount(item.durationMs) })],
  ["contextCompaction", () => ({ name: "compaction" })],
]);

export const workIn = (item: Fields): Work | undefined => kinds.get(item.type)?.(item);
