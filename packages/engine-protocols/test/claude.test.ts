import { expect, it } from "vitest";
import { replay, upTo } from "./replay.ts";

const midTurn = () => replay("claude", upTo("claude-denied", '"requesting"')).translator;
const asking = () => {
  const { translator, all } = replay("claude", upTo("claude-approval", "can_use_tool"));
  return { translator, ...all("question")[0] };
};

it("consumes a message sent during a tool call in that turn, and two sent during a reply in one next turn", () => {
  const story = replay("claude-steer").story.join();
  expect(story).toContain("Bash started,accepted MARKmid,Bash ended,consumed MARKmid,turn completed");
  expect(story).toContain("turn completed,turn_started,consumed MARKa,consumed MARKb,turn completed");
});

it("takes no echo for a receipt, and drops no message that was cancelled after it started", () => {
  const { story } = replay("claude-steer");
  expect(story.filter((line) => /dropped|MARKdup$/.test(line))).toEqual([]);
  expect(story.join()).toContain("turn interrupted,turn_started,consumed @@OK@@ MARKsurvive");
});

it("drops a message that was cancelled before it started", () => {
  const translator = midTurn();
  translator.sent({ type: "user", uuid: "u" }, "aside");
  expect(translator.received({ type: "command_lifecycle", command_uuid: "u", state: "cancelled" })).toEqual([
    { type: "receipt", message: "aside", state: "dropped" },
  ]);
});

it.each([
  [
    "claude-usage-limit",
    { status: "usage-limit", outcome: expect.stringContaining("5-hour"), resetsAt: 1798201436000 },
  ],
  ["claude-429-plain", { status: "usage-limit", outcome: expect.stringContaining("429") }],
  ["claude-signed-out", { status: "signed-out", outcome: expect.stringContaining("Invalid API key") }],
  ["claude-hang", { status: "interrupted", outcome: "" }],
])("reads %s truly, and counts no notice in it as activity or as the agent's words", (name, ending) => {
  const { endings, all } = replay(name, upTo(name, '"type":"result"'));
  expect(endings).toEqual([ending]);
  expect([...all("activity"), ...all("said"), ...all("limit_wait")]).toEqual([]);
});

it("reports a long wait after a 429 as a limit", () => {
  const retry = { type: "system", subtype: "api_retry", retry_delay_ms: 600_000, written_at: "1970-01-01T00:00:01Z" };
  expect(midTurn().received({ ...retry, error_status: 429 })).toEqual([{ type: "limit_wait", resetsAt: 601_000 }]);
  expect(midTurn().received({ ...retry, error_status: 529 })).toEqual([]);
});

it("says nothing for a silent tool's heartbeats, or a stream's pings", () => {
  expect(replay("claude", upTo("claude-long-silent-tool", "heartbeat-1")).events.at(-1).type).toBe("operation_started");
  expect(midTurn().received({ type: "stream_event", event: { type: "ping" } })).toEqual([]);
});

it("names a denied tool in a turn that reports success", () => {
  expect(replay("claude-permission-denied").all("turn_ended")).toMatchObject([
    { ending: { status: "completed" }, deniedTools: ["Bash: touch made.txt"] },
  ]);
});

it("counts each turn's own tokens and cost, also after a resume", () => {
  const usage = replay("claude-steer").all("usage");
  expect(usage.map(({ tokens }) => tokens)).toEqual([30, 15, 15, 15, 15, 15, 15]);
  expect(usage.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(0.00112, 8);
});

it("settles a question that Claude Code withdraws", () => {
  const { translator, id } = asking();
  expect(translator.received({ type: "control_cancel_request", request_id: id })).toEqual([
    { type: "question_settled", id },
  ]);
});

it("names background commands and sub-agents as still running, and sees the turns that their ends start", () => {
  const { all, story } = replay("claude-background");
  expect(all("turn_ended").map(({ stillRunning }) => stillRunning)).toEqual([["sleep 2"], [], ["helper"], []]);
  expect(story.join()).toContain("turn completed,Bash ended,sub-agent ended,turn_started");
  expect(all("live_work").map(({ names }) => names)).toEqual([["helper"], []]);
  expect(all("said").map(({ text }) => text)).not.toContain("sub done");
});

it("shows compaction as an operation", () => {
  expect(replay("claude-compaction").story.join()).toContain("compaction started,compaction ended");
});

it("gives one fingerprint to one command and result, however the model describes it", () => {
  const translator = midTurn();
  const run = (id, content) => {
    const call = { type: "tool_use", id, name: "Bash", input: { command: "make", description: `Try ${id}` } };
    translator.received({ type: "assistant", message: { content: [call] } });
    return translator.received({ type: "user", message: { content: [{ tool_use_id: id, content }] } })[1].fingerprint;
  };
  expect(run("a", "failed")).toBe(run("b", "failed"));
  expect(run("c", "failed")).not.toBe(run("d", "passed"));
});

const result = (fields = {}) => ({ type: "result", subtype: "success", ...fields });
const system = (subtype, fields = {}) => ({ type: "system", subtype, ...fields });
const assistant = (block, fields = {}) => ({ type: "assistant", message: { content: [block] }, ...fields });
const toolResult = (fields) => ({ type: "user", message: { content: [fields] } });
const eventsOf = (...lines) => lines.flatMap(midTurn().received);
const failed = { subtype: "error_during_execution" };
const limit = (status, resetsAt) => ({ type: "rate_limit_event", rate_limit_info: { status, resetsAt } });

it.each([
  [[result({ result: "Final" })], { status: "completed", outcome: "Final" }],
  [[assistant({ type: "text", text: "Last" }), result()], { status: "completed", outcome: "Last" }],
  [[result({ ...failed, errors: ["a", "b"] })], { status: "failed", outcome: "a b" }],
  [[result(failed)], { status: "failed", outcome: "Failed: error_during_execution" }],
  [[result({ ...failed, api_error_status: 401 })], { status: "signed-out" }],
  [[assistant({}, { error: "authentication_failed" }), result(failed)], { status: "signed-out" }],
  [[assistant({}, { error: "rate_limit", parent_tool_use_id: "sub" }), result(failed)], { status: "failed" }],
  [[assistant({}, { error: "rate_limit" }), result(failed)], { status: "usage-limit" }],
  [
    [limit("rejected", 5), limit("allowed", 9), limit("rejected"), result({ ...failed, api_error_status: 429 })],
    { resetsAt: 5_000 },
  ],
])("ends a turn by its own lines (%#)", (lines, ending) =>
  expect(eventsOf(...lines).at(-1).ending).toMatchObject(ending),
);

it("sums every kind of token, from the older field where the newer is missing, and outside a turn too", () => {
  const usage = { input_tokens: 1, cache_read_input_tokens: 2, cache_creation_input_tokens: 4, output_tokens: 8 };
  const model = { inputTokens: 1, cacheReadInputTokens: 2, cacheCreationInputTokens: 4, outputTokens: 8, costUSD: 0.5 };
  const lines = [result(), result({ usage }), result({ model_usage_since_last_result: { a: model, b: model } })];
  expect(eventsOf(...lines).slice(1)).toEqual([
    { type: "usage", tokens: 15 },
    { type: "usage", tokens: 30, cost: 1 },
  ]);
});

it.each([
  [assistant({ type: "tool_use", id: "c", name: "Task" }), [{ type: "operation_started", id: "c", name: "sub-agent" }]],
  [
    assistant({ type: "tool_use", id: "c", name: "Agent" }),
    [{ type: "operation_started", id: "c", name: "sub-agent" }],
  ],
  [assistant({ type: "tool_use", id: "c" }), [{ type: "operation_started", id: "c", name: "tool" }]],
  [assistant({ type: "thinking", id: "c", text: "hm" }), [{ type: "activity" }]],
  [assistant({ type: "text", text: "Hi" }), [{ type: "activity" }, { type: "said", text: "Hi" }]],
  [{ type: "stream_event", event: { type: "content_block_delta" } }, [{ type: "activity" }]],
  [system("api_retry", { error_status: 429, retry_delay_ms: 60_000 }), [{ type: "limit_wait" }]],
  [
    system("init", { session_id: "new" }),
    [
      { type: "resumable", token: "new" },
      { type: "session", id: "new" },
    ],
  ],
  [system("status", { status: null }), []],
  [{ type: "control_request", request_id: "r", request: { subtype: "hook_callback" } }, []],
  [
    { type: "control_request", request_id: "r", request: { subtype: "can_use_tool", input: { n: 1 } } },
    [{ type: "question", id: "r", text: 'tool: {"n":1}' }],
  ],
])("reads %j", (line, events) => expect(eventsOf(line)).toEqual(events));

it("tells of a conversation's id once, and is busy only in a turn or before one", () => {
  const translator = midTurn();
  const init = system("init", { session_id: "new" });
  expect([init, init].flatMap(translator.received)).toHaveLength(2);
  expect(translator.busy()).toBe(true);
  translator.received(result());
  for (const line of [{ type: "user" }, { type: "other", uuid: "u" }]) translator.sent(line);
  expect(translator.busy()).toBe(false);
  translator.sent({ type: "user", uuid: "u" });
  expect(translator.received({ type: "command_lifecycle", command_uuid: "u", state: "new" })).toEqual([]);
  expect(translator.busy()).toBe(true);
});

it.each([system("compact_boundary"), system("status")])("ends a compaction at %j", (line) => {
  expect(eventsOf(system("status", { status: "compacting" }), line)).toEqual([
    { type: "operation_started", id: "compaction", name: "compaction" },
    { type: "operation_ended", id: "compaction", name: "compaction" },
    { type: "activity", fingerprint: "compaction 0", label: "compaction" },
  ]);
});

it("settles the question of the call that ended, and no other", () => {
  const ask = (id) => ({
    type: "control_request",
    request_id: id,
    request: { subtype: "can_use_tool", tool_use_id: id },
  });
  expect(eventsOf(ask("a"), ask("b"), toolResult({ tool_use_id: "b" })).slice(2)).toEqual([
    { type: "question_settled", id: "b" },
  ]);
});

it("tells two commands with one result apart", () => {
  const run = (command) =>
    eventsOf(assistant({ type: "tool_use", id: "c", input: { command } }), toolResult({ tool_use_id: "c" }))[2];
  expect(run("make a")).not.toEqual(run("make b"));
});
