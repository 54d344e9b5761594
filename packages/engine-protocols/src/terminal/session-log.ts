/** What an engine's own log of a session shows and its hooks do not: above all, what the owner's other hooks decided. */
import { blockReason } from "../claude/receipts.ts";
import { tokensIn } from "../claude/usage.ts";
import { failureOf } from "../codex/endings.ts";
import type { TurnEnding } from "../stream/events.ts";
import { camelCase, type Fields, fields, list, text } from "../stream/json.ts";

export type Logged =
  /** `read`: the prompt is in the conversation. `queued`: it has passed the hooks, and waits for its place. */
  | { readonly type: "read" | "queued"; readonly prompt: string }
  | { readonly type: "blocked"; readonly why: string }
  | { readonly type: "stopped"; readonly call: unknown; readonly why: string | undefined }
  /** Claude Code's Stop hooks have all run, and none sent the turn back. `stopped`: one told it to stop. */
  | { readonly type: "stop_hooks_ran"; readonly stopped: boolean; readonly why?: string | undefined }
  | { readonly type: "sent_back" }
  /** Claude Code logs each block of a reply apart, with the reply's tokens so far. */
  | { readonly type: "used"; readonly reply: unknown; readonly tokens: number }
  | { readonly type: "turn_over"; readonly turn: unknown; readonly failure?: TurnEnding | undefined }
  | { readonly type: "compacted" };

const promptIn = (type: "read" | "queued", content: unknown): Logged | undefined => {
  const parts = list(content).map((part) => fields(part).text);
  const prompt = text(content) ?? text(parts.filter(text).join("\n"));
  return prompt === undefined ? undefined : { type, prompt };
};

/** A hook that merely failed is listed among the errors too. One that stopped the turn has a line of its own. */
const afterStopHooks = (summary: Fields): Logged | undefined => {
  if (summary.preventedContinuation === true) return undefined;
  const objections = list(summary.hookErrors).length - list(summary.failedHookErrorIndexes).length;
  const goesOn = objections + list(summary.hookAdditionalContext).length > 0;
  return goesOn ? { type: "sent_back" } : { type: "stop_hooks_ran", stopped: false };
};

const usedBy = ({ id, usage }: Fields): Logged | undefined => {
  const tokens = tokensIn(usage);
  return tokens > 0 ? { type: "used", reply: id, tokens } : undefined;
};

const inClaudes = (line: Fields): Logged | undefined => {
  const attachment = fields(line.attachment);
  if (line.isSidechain === true) return undefined;
  if (line.type === "user") return promptIn("read", fields(line.message).content);
  if (line.type === "assistant") return usedBy(fields(line.message));
  if (line.operation === "enqueue") return promptIn("queued", line.content);
  if (attachment.type === "queued_command") return promptIn("read", attachment.prompt);
  if (attachment.type === "hook_stopped_continuation") {
    const why = text(attachment.message);
    if (attachment.hookEvent === "Stop") return { type: "stop_hooks_ran", stopped: true, why };
    return { type: "stopped", call: attachment.toolUseID, why };
  }
  if (line.subtype === "stop_hook_summary") return afterStopHooks(line);
  if (line.preventContinuation === true) return { type: "blocked", why: blockReason(line) };
  return line.subtype === "compact_boundary" ? { type: "compacted" } : undefined;
};

/** The log spells in snake case what the app-server spells in camel case. */
const loggedFailure = ({ message, codex_error_info: kind }: Fields): TurnEnding => {
  const httpStatusCode = fields(Object.values(fields(kind))[0]).http_status_code;
  const plainKind = text(kind);
  const codexErrorInfo = plainKind ? camelCase(plainKind) : { connection: { httpStatusCode } };
  return failureOf({ message, codexErrorInfo }, undefined);
};

const inCodexs = (line: Fields): Logged | undefined => {
  const payload = fields(line.payload);
  if (payload.role === "user") return promptIn("read", payload.content);
  if (payload.type === "task_complete") {
    const failure = payload.error ? loggedFailure(fields(payload.error)) : undefined;
    return { type: "turn_over", turn: payload.turn_id, failure };
  }
  return line.type === "compacted" ? { type: "compacted" } : undefined;
};

/** Undefined for a line that tells nothing new, or that was written before `since`, in epoch milliseconds. */
export const readLogLine = (line: Fields, since: number): Logged | undefined =>
  Date.parse(text(line.timestamp) ?? "") >= since ? (inClaudes(line) ?? inCodexs(line)) : undefined;
