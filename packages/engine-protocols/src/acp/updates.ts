/** Reads the `session/update` notifications of one ACP turn: words, tool calls and compactions. */

import { budgetOf } from "../stream/actions.ts";
import type { Events } from "../stream/events.ts";
import { amount, type Fields, fields, list, text } from "../stream/json.ts";
import type { Operations } from "../stream/operations.ts";

export interface Updates {
  /** Gives no events for an update that is not the model's work. */
  readonly read: (update: Fields) => Events;
  /** A prompt has joined the turn. Its reply must not replace the one before it. */
  readonly prompted: () => void;
  readonly answer: () => string;
  /** Whether any tool was called. */
  readonly worked: () => boolean;
  /** A call, with all that earlier updates told of it. */
  readonly described: (call: Fields) => Fields;
  readonly denied: (call: Fields) => Events;
  /** Ends what the turn left open. */
  readonly finish: () => Events;
}

/**
 * Of a reply without end, this much is kept at each end. The cut comes before the mask, so it lies far deeper than any
 * form of the text reaches.
 */
const endCharacters = 500_000;
const ended: ReadonlyArray<unknown> = ["completed", "failed", "cancelled"];

const withoutMiddle = (reply: string): string =>
  reply.length > 4 * endCharacters ? `${reply.slice(0, endCharacters)}\n…\n${reply.slice(-endCharacters)}` : reply;

/** Of output that comes in pieces, this much goes into a fingerprint. */
const outputCharacters = 16_000;

const activity = (): Events => [{ type: "activity" }];

const nameOf = ({ kind, title }: Fields): string => (kind === "other" ? text(title) : text(kind)) ?? "tool";

const detailOf = ({ rawInput, locations, title }: Fields): string | undefined =>
  text(fields(rawInput).command) ?? text(fields(list(locations)[0]).path) ?? text(title);

/** A denied call as the turn's end lists it. It begins with the operation's name, so that it is listed once. */
export const denialOf = (call: Fields): string => [...new Set([nameOf(call), detailOf(call)])].filter(text).join(": ");

/** ACP has no field for it. These are codex-acp's and opencode's. */
const exitCodeOf = ({ _meta, rawOutput }: Fields): number | undefined =>
  amount(fields(fields(_meta).terminal_exit).exit_code ?? fields(fields(rawOutput).metadata).exit);

/** opencode announces a call before the model has written its arguments. */
const isUnwritten = ({ status, rawInput, kind }: Fields): boolean =>
  status === "pending" && (kind === "execute" ? !fields(rawInput).command : Object.keys(fields(rawInput)).length === 0);

/** `operations` is the session's, since a loop may span turns. */
export const makeUpdates = (operations: Operations): Updates => {
  const replies: Array<string> = [];
  const calls = new Map<unknown, Fields>();
  let reply = "";
  let replyId: unknown;
  let lastWords = "";
  /** Whether a prompt has joined, whose reply is yet to begin. */
  let joined = false;
  let worked = false;

  /** Words come in fragments, and a secret that was split in two would escape redaction: only whole replies are said. */
  const say = (): Events => {
    const words = text(reply);
    reply = "";
    if (words === undefined) return [];
    lastWords = words;
    return [{ type: "said", text: words }];
  };

  const chunk = ({ messageId, content }: Fields): Events => {
    const follows = messageId !== replyId && joined ? text(reply) : undefined;
    if (follows !== undefined) {
      replies.push(follows);
      joined = false;
    }
    const said = messageId === replyId ? [] : say();
    const fragment = fields(content).text;
    replyId = messageId;
    if (typeof fragment === "string") reply = withoutMiddle(reply + fragment);
    return [...said, { type: "activity" }];
  };

  /** An update holds only the fields that changed. */
  const described: Updates["described"] = (update) => {
    const changed = Object.entries(update).filter(([, value]) => value !== null);
    return { ...calls.get(update.toolCallId), ...Object.fromEntries(changed) };
  };

  const start = (id: string, call: Fields): Events => {
    const command = call.kind === "execute";
    const budgetMs = budgetOf(command ? "bash" : nameOf(call), call.rawInput);
    return operations.start(id, nameOf(call), { detail: detailOf(call), command, budgetMs });
  };

  const end = (id: string, call: Fields): Events => {
    const exitCode = exitCodeOf(call);
    // A terminal's id is new for each call.
    const content = list(call.content).filter((part) => fields(part).type !== "terminal");
    const result = [call.status, exitCode, call.output, content.length > 0 ? content : call.rawOutput];
    const how = call.denied ? { denied: true } : { failed: call.status !== "completed", exitCode };
    calls.delete(id);
    return operations.end(id, { tool: nameOf(call), input: call.rawInput ?? call.title, result }, how);
  };

  const toolCall = (update: Fields): Events => {
    const id = text(update.toolCallId);
    const known = calls.get(id);
    if (id === undefined || (known === undefined && update.sessionUpdate !== "tool_call")) return [];
    const piece = text(fields(fields(update._meta).terminal_output_delta).data) ?? "";
    const call: Fields = {
      ...described(update),
      output: ((text(known?.output) ?? "") + piece).slice(-outputCharacters),
    };
    calls.set(id, call);
    worked = true;
    const started = isUnwritten(call) ? [] : start(id, call);
    const events: Events = [...(known ? [] : say()), ...(started.length > 0 ? started : activity())];
    return ended.includes(call.status) ? [...events, ...end(id, call)] : events;
  };

  /** An agent need not report the end of a call that never ran, nor even its start. */
  const denied: Updates["denied"] = (call) => {
    const id = text(call.toolCallId);
    worked = true;
    return id === undefined ? [] : [...start(id, call), ...end(id, { ...call, denied: true })];
  };

  const compaction = ({ compactionId, status }: Fields): Events => {
    const id = text(compactionId) ?? "compaction";
    if (status === "in_progress") return operations.start(id, "compaction");
    return ended.includes(status) ? operations.end(id) : [];
  };

  const readers = new Map<unknown, (update: Fields) => Events>([
    ["agent_message_chunk", chunk],
    ["agent_thought_chunk", activity],
    ["plan", activity],
    ["plan_update", activity],
    ["tool_call", toolCall],
    ["tool_call_update", toolCall],
    ["compaction_update", compaction],
    ["compaction_summary_chunk", activity],
  ]);

  return {
    read: (update) => readers.get(update.sessionUpdate)?.(update) ?? [],
    prompted: () => {
      joined = true;
    },
    answer: () => [...replies, lastWords].join("\n\n"),
    worked: () => worked,
    described,
    denied,
    finish: () => [...say(), ...operations.endAll()],
  };
};
