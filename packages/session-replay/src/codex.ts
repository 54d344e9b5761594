/** Codex's two records of a session: saved `codex exec --json`, and the rollout that it keeps under `~/.codex/sessions`. */
import { type Fields, fields, list, text } from "@runwarden/engine-protocols/driving";
import { makeObserver } from "@runwarden/engine-protocols/plain";
import type { Reader, Step } from "./reader.ts";

export const makeCodexExecReader = (): Reader => {
  const observe = makeObserver("codex");
  const read: Reader["read"] = (line) => {
    const events = observe(line);
    if (line.type === "turn.started") return [{ type: "prompt" }];
    return line.type === "turn.completed" || line.type === "turn.failed" ? [{ type: "end" }] : events;
  };
  return { read, mayAsk: () => false };
};

const parsed = (json: unknown): unknown => {
  try {
    return typeof json === "string" ? JSON.parse(json) : json;
  } catch {
    return json;
  }
};

/** A model's call, as the item that `codex app-server` makes of it. */
const itemOf = (call: Fields): Fields => {
  const input = parsed(call.arguments ?? call.action) ?? call.input;
  const { cmd, command: words, workdir } = fields(input);
  const command = text(cmd) ?? text(words) ?? text(list(words).join(" "));
  if (command) return { id: call.call_id, type: "commandExecution", command, cwd: workdir };
  if (call.name !== "apply_patch")
    return { id: call.call_id, type: "dynamicToolCall", tool: call.name, arguments: input };
  const patch = text(input) ?? text(fields(input).input) ?? "";
  const path = /^\*\*\* \w+ File: (.+)/m.exec(patch)?.[1];
  return { id: call.call_id, type: "fileChange", changes: [{ path, diff: patch }] };
};

const calls: ReadonlyArray<unknown> = ["function_call", "custom_tool_call", "local_shell_call"];
const outputs: ReadonlyArray<unknown> = ["function_call_output", "custom_tool_call_output"];
const otherWork: ReadonlyArray<unknown> = ["reasoning", "web_search_call", "tool_search_call", "image_generation_call"];

/** Older rollouts record no turns, only the user's messages; the oldest have bare items, with no times. */
export const makeCodexRolloutReader = (): Reader => {
  let observe = makeObserver("codex-app-server");
  let approvalPolicy: unknown;
  let recordsTurns = false;
  let inTurn = false;
  const openItems = new Map<unknown, Fields>();

  const notify = (method: string, params: Fields): ReadonlyArray<Step> =>
    observe({ method, params: { threadId: "rollout", ...params } });

  const prompt = (): ReadonlyArray<Step> => {
    observe = makeObserver("codex-app-server");
    openItems.clear();
    inTurn = true;
    notify("turn/started", { turn: { id: "turn" } });
    return [{ type: "prompt" }];
  };

  const end = (): ReadonlyArray<Step> => {
    inTurn = false;
    return [{ type: "end" }];
  };

  const called = (call: Fields): ReadonlyArray<Step> => {
    const item = itemOf(call);
    openItems.set(item.id, item);
    if (item.tool === "request_user_input") return [{ type: "parked", reason: "human", id: text(item.id) }];
    return notify("item/started", { item });
  };

  const returned = ({ call_id: id, output }: Fields): ReadonlyArray<Step> => {
    const item = openItems.get(id);
    if (!item) return [];
    openItems.delete(id);
    if (item.tool === "request_user_input") return [{ type: "resumed", id: text(id) }];
    const { output: printed = output, metadata } = fields(parsed(output));
    const result = { aggregatedOutput: printed, contentItems: printed, exitCode: fields(metadata).exit_code };
    return notify("item/completed", { item: { ...item, ...result, status: "completed" } });
  };

  const compacted = (): ReadonlyArray<Step> => {
    const item = { id: "compaction", type: "contextCompaction" };
    return [...notify("item/started", { item }), ...notify("item/completed", { item })];
  };

  const read: Reader["read"] = (line) => {
    const entry = fields(line.payload ?? line);
    const kind = entry.type ?? line.type;
    approvalPolicy = entry.approval_policy ?? approvalPolicy;
    if (kind === "task_started" || kind === "turn_started") {
      recordsTurns = true;
      return prompt();
    }
    if (kind === "message" && entry.role === "user") return recordsTurns ? [] : prompt();
    if (kind === "task_complete" || kind === "turn_complete" || kind === "turn_aborted") return end();
    if (kind === "compacted") return inTurn && recordsTurns ? compacted() : [];
    if (outputs.includes(kind)) return inTurn ? returned(entry) : [];
    const isWork =
      calls.includes(kind) || otherWork.includes(kind) || (kind === "message" && entry.role === "assistant");
    if (!isWork) return [];
    const begun = inTurn ? [] : prompt();
    return calls.includes(kind) ? [...begun, ...called(entry)] : [...begun, { type: "activity" }];
  };

  return { read, mayAsk: () => approvalPolicy !== "never" };
};
