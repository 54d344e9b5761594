/** The items of a Codex thread that take time, and so are operations. */
import { budgetOf, type Call } from "../stream/actions.ts";
import { amount, type Fields, fields, list, phrase, text } from "../stream/json.ts";
import type { OperationEnd, OperationStart } from "../stream/operations.ts";

interface Work extends OperationStart {
  readonly name: string;
  readonly call?: Call;
}

const toolCall = (owner: unknown, item: Fields, result: unknown): Work => {
  const name = [owner, item.tool].filter(text).join(".") || "tool";
  const call = { tool: text(item.tool) ?? name, input: item.arguments, result: [item.status, result] };
  return { name, call, budgetMs: budgetOf(call.tool, call.input) };
};

const shell = ({ command, cwd, exitCode, aggregatedOutput }: Fields): Work => ({
  name: "shell",
  detail: text(command),
  command: true,
  call: { tool: "shell", input: { command, cwd }, result: [exitCode, aggregatedOutput] },
});

const edit = ({ changes, status }: Fields): Work => {
  const paths = list(changes).flatMap((change) => text(fields(change).path) ?? []);
  const detail = text(paths.join(", "));
  const call = { tool: "edit", input: { path: detail, changes }, result: status };
  return { name: "edit", detail, call, budgetMs: budgetOf(call.tool, call.input) };
};

const webSearch = ({ query, action }: Fields): Work => ({
  name: "web search",
  detail: text(query),
  call: { tool: "web search", input: { query }, result: action },
});

const sleep = ({ durationMs }: Fields): Work => ({
  name: "sleep",
  call: { tool: "sleep", input: undefined, result: undefined },
  budgetMs: amount(durationMs),
});

const kinds = new Map<unknown, (item: Fields) => Work>([
  ["commandExecution", shell],
  ["fileChange", edit],
  ["mcpToolCall", (item) => toolCall(item.server, item, [item.result, item.error])],
  ["dynamicToolCall", (item) => toolCall(item.namespace, item, item.contentItems)],
  ["collabAgentToolCall", (item) => ({ name: phrase("sub-agent", item.tool), detail: text(item.prompt) })],
  ["webSearch", webSearch],
  ["imageGeneration", () => ({ name: "image generation" })],
  ["sleep", sleep],
  ["contextCompaction", () => ({ name: "compaction" })],
]);

export const workIn = (item: Fields): Work | undefined => kinds.get(item.type)?.(item);

export const endOf = ({ status, success, exitCode }: Fields): OperationEnd =>
  status === "declined"
    ? { denied: true }
    : { failed: status === "failed" || success === false, exitCode: amount(exitCode) };
