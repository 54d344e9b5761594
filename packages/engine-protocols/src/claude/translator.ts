/** Turns Claude Code's stream-json lines, in both directions, into engine events. */

import { budgetOf } from "../stream/actions.ts";
import { type Events, receipt, turnEnded } from "../stream/events.ts";
import { amount, epochSeconds, type Fields, fields, list, phrase, stringify, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";
import { endingOf, type TurnFacts, usageIn } from "./result.ts";

interface ClaudeTranslator {
  /** `message` is the id of the message that a `user` line carries. By default it is the line's uuid. */
  readonly sent: (line: Fields, message?: string) => Events;
  readonly received: (line: Fields) => Events;
  /** The open `can_use_tool` request of this id. */
  readonly question: (id: string) => Fields | undefined;
  readonly inTurn: () => boolean;
  /** In a turn, or about to start one. */
  readonly busy: () => boolean;
}

/** A shorter wait after a 429 is an ordinary retry. */
const longRetryMs = 60_000;
const finished: ReadonlyArray<unknown> = ["completed", "failed", "killed", "stopped"];

const operationName = (tool: unknown): string =>
  tool === "Task" || tool === "Agent" ? "sub-agent" : (text(tool) ?? "tool");

const describeCall = (tool: unknown, input: unknown): string => {
  const { command, file_path, url, plan, questions } = fields(input);
  const asked = phrase(...list(questions).map((question) => fields(question).question));
  return phrase(`${text(tool) ?? "Tool"}:`, [command, file_path, url, plan, asked].find(text) ?? stringify(input));
};

export const makeClaudeTranslator = (): ClaudeTranslator => {
  const operations = makeOperations();
  const unconsumed = new Map<unknown, string>();
  const questions = new Map<string, Fields>();
  const calls = new Map<unknown, Fields>();
  const tasks = new Map<string, { readonly name: string; readonly subject: string; background: boolean }>();
  let conversation: string | undefined;
  let turn: TurnFacts | undefined;

  /** Claude Code also starts turns by itself, when a background task ends. */
  const begin = (): Events => {
    if (turn !== undefined) return [];
    turn = { lastWords: "" };
    return [{ type: "turn_started" }];
  };

  const settle = (id: string | undefined): Events =>
    id !== undefined && questions.delete(id) ? [{ type: "question_settled", id }] : [];

  const lifecycle = (uuid: unknown, state: unknown): Events => {
    const message = unconsumed.get(uuid);
    if (message === undefined) return [];
    if (state === "queued") return [receipt(message, "accepted")];
    if (state !== "started" && state !== "cancelled") return [];
    unconsumed.delete(uuid);
    return state === "started" ? [...begin(), receipt(message, "consumed")] : [receipt(message, "dropped")];
  };

  const noteLimit = (info: unknown): Events => {
    const { status, resetsAt } = fields(info);
    if (turn && status === "rejected") turn.resetsAt = epochSeconds(resetsAt) ?? turn.resetsAt;
    return [];
  };

  const produced = (block: Fields, bySubAgent: boolean): Events => {
    const id = text(block.id);
    if (block.type === "tool_use" && id !== undefined) {
      calls.set(id, block);
      return operations.start(id, operationName(block.name), {
        budgetMs: budgetOf(text(block.name) ?? "", block.input),
      });
    }
    const words = block.type === "text" && !bySubAgent ? text(block.text) : undefined;
    if (words === undefined || turn === undefined) return [{ type: "activity" }];
    turn.lastWords = words;
    return [{ type: "activity" }, { type: "said", text: words }];
  };

  const assistant = (line: Fields): Events => {
    const bySubAgent = text(line.parent_tool_use_id) !== undefined;
    const begun = bySubAgent ? [] : begin();
    if (turn && !bySubAgent) turn.apiError = line.error;
    // Claude Code words an API error as though the model had said it.
    if (line.error) return [...begun, ...noteLimit(fields(line.api_error_params).rate_limit_info)];
    return [...begun, ...list(fields(line.message).content).flatMap((block) => produced(fields(block), bySubAgent))];
  };

  const toolResult = (block: Fields): Events => {
    const id = text(block.tool_use_id);
    if (id === undefined) return [];
    const { name, input } = fields(calls.get(id));
    calls.delete(id);
    return [
      ...[...questions].flatMap(([question, request]) => (request.tool_use_id === id ? settle(question) : [])),
      ...operations.end(id, { tool: text(name) ?? "tool", input, result: [block.content, block.is_error] }),
    ];
  };

  /** A task in the foreground is already an operation, as its tool call. */
  const taskChanged = (line: Fields): Events => {
    const id = text(line.task_id) ?? "";
    const { status, is_backgrounded } = { ...line, ...fields(line.patch) };
    if (line.subtype === "task_started") {
      const command = text(fields(calls.get(line.tool_use_id)?.input).command);
      const name = line.task_type === "local_agent" ? "sub-agent" : "background task";
      tasks.set(id, { name, subject: command ?? text(line.description) ?? name, background: false });
    }
    const task = tasks.get(id);
    if (line.subtype === "task_notification" || finished.includes(status)) {
      tasks.delete(id);
      return operations.end(id);
    }
    if (task === undefined || is_backgrounded !== true) return [];
    task.background = true;
    return operations.start(id, task.name);
  };

  const init = (line: Fields): Events => {
    const token = text(line.session_id);
    if (token === undefined || token === conversation) return begin();
    conversation = token;
    return [...begin(), { type: "resumable", token }];
  };

  const retrying = (line: Fields): Events => {
    const delay = amount(line.retry_delay_ms) ?? 0;
    if (line.error_status !== 429 || delay < longRetryMs) return [];
    const resetsAt = amount(Date.parse(text(line.written_at) ?? "") + delay);
    return [{ type: "limit_wait", ...(resetsAt !== undefined && { resetsAt }) }];
  };

  const asked = (line: Fields): Events => {
    const [id, request] = [text(line.request_id), fields(line.request)];
    if (id === undefined || request.subtype !== "can_use_tool" || questions.has(id)) return [];
    questions.set(id, request);
    return [{ type: "question", id, text: describeCall(request.tool_name, request.input) }];
  };

  const result = (line: Fields): Events => {
    const ended = turn;
    if (ended === undefined) return usageIn(line);
    turn = undefined;
    calls.clear();
    for (const [id, task] of tasks) if (!task.background) tasks.delete(id);
    const denied = list(line.permission_denials).map(fields);
    return [
      ...operations.endAll((id) => tasks.has(id)),
      ...usageIn(line),
      turnEnded(
        endingOf(line, ended),
        denied.map((call) => describeCall(call.tool_name, call.tool_input)),
        [...tasks.values()].map((task) => task.subject),
      ),
    ];
  };

  const handlers = new Map<unknown, (line: Fields) => Events>([
    ["command_lifecycle", (line) => lifecycle(line.command_uuid, line.state)],
    ["assistant", assistant],
    ["stream_event", (line) => (fields(line.event).type === "content_block_delta" ? [{ type: "activity" }] : [])],
    ["user", (line) => list(fields(line.message).content).flatMap((block) => toolResult(fields(block)))],
    ["control_request", asked],
    ["control_cancel_request", (line) => settle(text(line.request_id))],
    ["rate_limit_event", (line) => noteLimit(line.rate_limit_info)],
    ["result", result],
    ["system/init", init],
    ["system/api_retry", retrying],
    ["system/task_started", taskChanged],
    ["system/task_updated", taskChanged],
    ["system/task_notification", taskChanged],
    ["system/compact_boundary", () => operations.end("compaction")],
    [
      "system/status",
      (line) =>
        line.status === "compacting" ? operations.start("compaction", "compaction") : operations.end("compaction"),
    ],
  ]);

  return {
    sent: (line, message) => {
      if (line.type === "control_response") return settle(text(fields(line.response).request_id));
      const uuid = text(line.uuid);
      if (line.type === "user" && uuid !== undefined) unconsumed.set(uuid, message ?? uuid);
      return [];
    },
    received: (line) => {
      const kind = line.type === "system" ? `system/${text(line.subtype)}` : line.type;
      return handlers.get(kind)?.(line) ?? [];
    },
    question: (id) => questions.get(id),
    inTurn: () => turn !== undefined,
    busy: () => turn !== undefined || unconsumed.size > 0,
  };
};
