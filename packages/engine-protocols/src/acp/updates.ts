/** Reads the `session/update` notifications of one ACP turn: words, tool calls and compactions. */

import type { Events } from "../stream/events.ts";
import { type Fields, fields, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";

export interface Updates {
  /** Gives no events for an update that is not the model's work. */
  readonly read: (update: Fields) => Events;
  readonly lastWords: () => string;
  readonly titleOf: (call: unknown) => string | undefined;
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

export const makeUpdates = (): Updates => {
  const operations = makeOperations();
  const calls = new Map<unknown, Fields>();
  let reply = "";
  let replyId: unknown;
  let lastWords = "";

  /** Words come in fragments, and a secret that was split in two would escape redaction: only whole replies are said. */
  const say = (): Events => {
    const words = text(reply);
    reply = "";
    if (words === undefined) return [];
    lastWords = words;
    return [{ type: "said", text: words }];
  };

  const chunk = ({ messageId, content }: Fields): Events => {
    const said = messageId === replyId ? [] : say();
    const fragment = fields(content).text;
    replyId = messageId;
    if (typeof fragment === "string") reply = withoutMiddle(reply + fragment);
    return [...said, { type: "activity" }];
  };

  /** An update holds only the fields that changed. */
  const toolCall = (update: Fields): Events => {
    const id = text(update.toolCallId);
    if (id === undefined) return [];
    const known = calls.get(id);
    if (known === undefined && update.sessionUpdate !== "tool_call") return [];
    const changed = Object.entries(update).filter(([, value]) => value !== null);
    const call = { ...known, ...Object.fromEntries(changed) };
    calls.set(id, call);
    const name = (call.kind === "other" ? text(call.title) : text(call.kind)) ?? "tool";
    const events: Events = known ? [{ type: "activity" }] : [...say(), ...operations.start(id, name)];
    if (!ended.includes(call.status)) return events;
    calls.delete(id);
    const action = call.rawInput === undefined ? call.title : { ...fields(call.rawInput), description: undefined };
    return [
      ...events,
      ...operations.end(id, { tool: name, input: action, result: [call.status, call.content ?? call.rawOutput] }),
    ];
  };

  const compaction = ({ compactionId, status }: Fields): Events => {
    const id = text(compactionId) ?? "compaction";
    if (status === "in_progress") return operations.start(id, "compaction");
    return ended.includes(status) ? operations.end(id) : [];
  };

  const activity = (): Events => [{ type: "activity" }];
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
    lastWords: () => lastWords,
    titleOf: (call) => text(calls.get(call)?.title),
    finish: () => [...say(), ...operations.endAll()],
  };
};
