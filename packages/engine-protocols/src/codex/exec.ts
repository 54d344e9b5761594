/** Reads `codex exec --json`, which the Codex SDK also yields, by saying each line as `codex app-server` would. */
import type { Events } from "../stream/events.ts";
import { amount, camelCase, type Fields, fields, list, text } from "../stream/json.ts";
import { makeCodexTranslator } from "./translator.ts";

const appServerItem = (item: Fields): Fields => ({
  ...Object.fromEntries(Object.entries(item).map(([key, value]) => [camelCase(key), value])),
  type: camelCase(text(item.type) ?? ""),
  // No diff is given. The id stands for it, or three different edits of one file would be a loop.
  changes: list(item.changes).map((change) => ({ ...fields(change), diff: item.id })),
});

export const makeCodexExecTranslator = (): {
  readonly received: (line: Fields) => Events;
  readonly sent: () => Events;
} => {
  let translator = makeCodexTranslator();
  let threadId = "exec";
  /** A script may run Codex more than once. */
  const threadStarted = (line: Fields): Events => {
    translator = makeCodexTranslator();
    threadId = text(line.thread_id) ?? threadId;
    return [];
  };
  const notify = (method: string, params: Fields): Events =>
    translator.received({ method, params: { threadId, ...params } });
  const endTurn = (turn: Fields): Events => notify("turn/completed", { turn: { id: "turn", ...turn } });

  const itemChanged = (item: Fields, done: boolean): Events => {
    // A warning is no work of the model's.
    if (item.type === "error") return [];
    const params = { item: appServerItem(item) };
    // An edit is reported only once it is done.
    const started = notify("item/started", params);
    return done ? [...started, ...notify("item/completed", params)] : started;
  };

  const completed = (usage: Fields): Events => {
    const tokens = (amount(usage.input_tokens) ?? 0) + (amount(usage.output_tokens) ?? 0);
    return [...(tokens > 0 ? [{ type: "usage", tokens } as const] : []), ...endTurn({ status: "completed" })];
  };

  const handlers = new Map<unknown, (line: Fields) => Events>([
    ["thread.started", threadStarted],
    ["turn.started", () => notify("turn/started", { turn: { id: "turn" } })],
    ["item.started", (line) => itemChanged(fields(line.item), false)],
    ["item.updated", () => [{ type: "activity" }]],
    ["item.completed", (line) => itemChanged(fields(line.item), true)],
    ["turn.completed", (line) => completed(fields(line.usage))],
    ["turn.failed", (line) => endTurn({ status: "failed", error: line.error })],
  ]);

  return { received: (line) => handlers.get(line.type)?.(line) ?? [], sent: () => [] };
};
