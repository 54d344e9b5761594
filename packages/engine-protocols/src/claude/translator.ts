/** Turns Claude Code's stream-json lines, in both directions, into engine events. */
import { type Elicitation, elicitationQuestion } from "../stream/elicitation.ts";
import { type Events, turnEnded } from "../stream/events.ts";
import { amount, epochSeconds, type Fields, fields, list, phrase, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";
import { endingOf, isSuccess } from "./endings.ts";
import { blockReason, makeReceipts } from "./receipts.ts";
import { makeTasks } from "./tasks.ts";
import { detailOf, failureOf, operationName, questionAbout, startOf } from "./tools.ts";
import { makeUsageReader } from "./usage.ts";

interface ClaudeTranslator {
  /** `message` is the id of the message that a `user` line carries. By default it is the line's uuid. */
  readonly sent: (line: Fields, message?: string) => Events;
  readonly received: (line: Fields) => Events;
  /** The open `can_use_tool` or `elicitation` request of this id. */
  readonly question: (id: string) => Fields | undefined;
  /** In a turn, or with a sub-agent at work: an interrupt would stop something. */
  readonly inTurn: () => boolean;
  /** That, or about to start a turn. */
  readonly busy: () => boolean;
}

interface OpenCall {
  readonly tool: string;
  readonly input: unknown;
  readonly bySubAgent: boolean;
  denied?: boolean;
}

interface Turn {
  /** Replies that would have ended the turn, had Claude Code not sent the model on, as a Stop hook does. */
  readonly earlierReplies: Array<string>;
  /** All that the model has said since its last tool call. One reply can come in several blocks. */
  words: string;
  lastMessage?: unknown;
  apiError?: unknown;
  resetsAt?: number | undefined;
  blocked?: string;
}

/** A shorter wait after a 429 is an ordinary retry. */
const longRetryMs = 60_000;

export const toolOf = (name: unknown): string => text(name) ?? "tool";

export const elicitationIn = (request: Fields): Elicitation => ({
  server: request.mcp_server_name,
  message: request.message,
  schema: request.requested_schema,
  url: request.url,
});

const isSubAgents = (line: Fields): boolean => text(line.parent_tool_use_id) !== undefined;
const blocksIn = (line: Fields): ReadonlyArray<Fields> => list(fields(line.message).content).map(fields);

/** The result's own text is only the last block of the last message. */
const replyOf = ({ earlierReplies, words }: Turn, result: Fields): string => {
  const last = (isSuccess(result) && text(result.result)) || "";
  return [...earlierReplies, words.includes(last) ? words : last].filter(text).join("\n\n");
};

/** `resumed`: the process goes on with an earlier one's conversation. */
export const makeClaudeTranslator = (resumed = false): ClaudeTranslator => {
  const operations = makeOperations();
  const tasks = makeTasks(operations);
  const receipts = makeReceipts();
  const usageIn = makeUsageReader(resumed);
  const questions = new Map<string, Fields>();
  const calls = new Map<unknown, OpenCall>();
  let conversation: string | undefined;
  let turn: Turn | undefined;

  /** Claude Code also starts turns by itself, when a background task ends. */
  const begin = (): Events => {
    if (turn !== undefined) return [];
    turn = { earlierReplies: [], words: "" };
    return [{ type: "turn_started" }];
  };

  const settle = (id: string | undefined): Events =>
    id !== undefined && questions.delete(id) ? [{ type: "question_settled", id }] : [];

  const noteDenied = (id: unknown): Events => {
    const call = calls.get(id);
    if (call) call.denied = true;
    return [];
  };

  const noteLimit = (info: unknown): Events => {
    const { status, resetsAt } = fields(info);
    if (turn && status === "rejected") turn.resetsAt = epochSeconds(resetsAt) ?? turn.resetsAt;
    return [];
  };

  const produced = (block: Fields, line: Fields): Events => {
    const id = text(block.id);
    const own = isSubAgents(line) ? undefined : turn;
    if (block.type === "tool_use" && id !== undefined) {
      const tool = toolOf(block.name);
      calls.set(id, { tool, input: block.input, bySubAgent: own === undefined });
      if (own) own.words = "";
      return operations.start(id, operationName(tool), startOf(tool, block.input));
    }
    if (own === undefined || block.type !== "text" || typeof block.text !== "string") return [{ type: "activity" }];
    const message = fields(line.message).id;
    own.words += own.words === "" || message === own.lastMessage ? block.text : `\n\n${block.text}`;
    own.lastMessage = message;
    return text(block.text) ? [{ type: "activity" }, { type: "said", text: block.text }] : [{ type: "activity" }];
  };

  const assistant = (line: Fields): Events => {
    const begun = isSubAgents(line) ? [] : [...begin(), ...receipts.passed()];
    const limit = fields(line.api_error_params).rate_limit_info;
    // A 429 that asks for credits has no reset to wait for.
    const needsCredits = fields(limit).errorCode === "credits_required" && !fields(limit).resetsAt;
    if (turn && !isSubAgents(line)) turn.apiError = needsCredits ? "billing_error" : line.error;
    // Claude Code words an API error as though the model had said it.
    if (line.error) return [...begun, ...noteLimit(limit)];
    return [...begun, ...blocksIn(line).flatMap((block) => produced(block, line))];
  };

  const toolResult = (block: Fields, line: Fields): Events => {
    const id = text(block.tool_use_id);
    if (id === undefined) return [];
    const settled = [...questions].flatMap(([key, request]) => (request.tool_use_id === id ? settle(key) : []));
    const call = calls.get(id);
    if (call === undefined) return settled;
    calls.delete(id);
    const { tool, input } = call;
    const meta = list(line.tool_result_meta)
      .map(fields)
      .find((meta) => meta.id === id);
    const denied = call.denied || fields(meta?.permission_decision).decision === "reject";
    const how = block.is_error === true ? { ...failureOf(tool, block.content), denied } : {};
    return [...settled, ...operations.end(id, { tool, input, result: [block.content, block.is_error] }, how)];
  };

  const user = (line: Fields): Events => {
    if (turn && !isSubAgents(line) && line.isSynthetic === true) {
      turn.earlierReplies.push(turn.words);
      turn.words = "";
    }
    return blocksIn(line).flatMap((block) => toolResult(block, line));
  };

  const init = (line: Fields): Events => {
    const id = text(line.session_id);
    if (id === undefined || id === conversation) return begin();
    conversation = id;
    return [...begin(), { type: "resumable", token: id }, { type: "session", id }];
  };

  const statusChanged = ({ status }: Fields): Events => {
    if (status === "compacting") return operations.start("compaction", "compaction");
    return [...operations.end("compaction"), ...(status === "requesting" ? receipts.passed() : [])];
  };

  const notice = (line: Fields): Events => {
    if (line.prevent_continuation !== true) return [];
    const why = blockReason(line);
    if (turn) turn.blocked = why;
    return receipts.blocked(why);
  };

  const retrying = (line: Fields): Events => {
    const delay = amount(line.retry_delay_ms) ?? 0;
    if (line.error_status !== 429 || delay < longRetryMs) return [];
    const resetsAt = amount(Date.parse(text(line.written_at) ?? "") + delay);
    return [{ type: "limit_wait", ...(resetsAt !== undefined && { resetsAt }) }];
  };

  const asked = (line: Fields): Events => {
    const [id, request] = [text(line.request_id), fields(line.request)];
    const isForm = request.subtype === "elicitation";
    if (id === undefined || questions.has(id) || (!isForm && request.subtype !== "can_use_tool")) return [];
    questions.set(id, request);
    const question = isForm
      ? elicitationQuestion(elicitationIn(request))
      : questionAbout(toolOf(request.tool_name), request.input);
    return [{ type: "question", id, ...question }];
  };

  const answered = ({ request_id, response }: Fields): Events => {
    const id = text(request_id) ?? "";
    if (fields(response).behavior === "deny") noteDenied(questions.get(id)?.tool_use_id);
    return settle(id);
  };

  /** Between turns, only live sub-agents and their own calls are open. */
  const endLeftOvers = (): Events => {
    if (turn !== undefined) return [];
    for (const [id, { bySubAgent }] of calls) if (!bySubAgent || !tasks.hasLiveWork()) calls.delete(id);
    return operations.endAll((id) => calls.has(id) || tasks.isLive(id));
  };

  const result = (line: Fields): Events => {
    const ended = turn;
    if (ended === undefined) return usageIn(line);
    turn = undefined;
    const reply = replyOf(ended, line);
    const ending = endingOf(line, { ...ended, reply });
    const denied = list(line.permission_denials)
      .map(fields)
      .map(({ tool_name, tool_input }) => [operationName(toolOf(tool_name)), detailOf(tool_input)]);
    const event = turnEnded(
      ending,
      denied.map(([name, detail]) => phrase(detail ? `${name}:` : name, detail)),
      tasks.stillRunning(),
    );
    // What the model had answered is kept, although a hook or a limit then failed the turn.
    const keepsReply = ending.status === "failed" && line.num_turns !== 0 && reply !== "";
    return [...receipts.passed(), ...endLeftOvers(), ...usageIn(line), { ...event, ...(keepsReply && { reply }) }];
  };

  const taskStarted = (line: Fields): Events =>
    tasks.started(line, text(fields(calls.get(line.tool_use_id)?.input).command));

  const handlers = new Map<unknown, (line: Fields) => Events>([
    ["command_lifecycle", (line) => receipts.lifecycle(line, begin)],
    ["assistant", assistant],
    ["stream_event", (line) => (fields(line.event).type === "content_block_delta" ? [{ type: "activity" }] : [])],
    ["user", user],
    ["control_request", asked],
    ["control_cancel_request", (line) => settle(text(line.request_id))],
    ["rate_limit_event", (line) => noteLimit(line.rate_limit_info)],
    ["result", result],
    ["system/init", init],
    ["system/informational", notice],
    ["system/permission_denied", (line) => noteDenied(line.tool_use_id)],
    ["system/api_retry", retrying],
    ["system/task_started", taskStarted],
    ["system/task_updated", (line) => [...tasks.updated(line), ...endLeftOvers()]],
    ["system/task_notification", (line) => [...tasks.ended(line), ...endLeftOvers()]],
    ["system/background_tasks_changed", (line) => [...tasks.listed(line), ...endLeftOvers()]],
    ["system/compact_boundary", () => operations.end("compaction")],
    ["system/status", statusChanged],
  ]);

  const inTurn = (): boolean => turn !== undefined || tasks.hasLiveWork();

  return {
    sent: (line, message) => {
      if (line.type === "control_response") return answered(fields(line.response));
      const uuid = text(line.uuid);
      if (line.type === "user" && uuid !== undefined) receipts.written(uuid, message ?? uuid);
      return [];
    },
    received: (line) => {
      const kind = line.type === "system" ? `system/${text(line.subtype)}` : line.type;
      return handlers.get(kind)?.(line) ?? [];
    },
    question: (id) => questions.get(id),
    inTurn,
    busy: () => inTurn() || receipts.anyOpen(),
  };
};
