import { makeObserver, makeTranslator } from "@runwarden/engine-protocols/plain";
import { applyRunEvent } from "@runwarden/run-health/plain";
import { APICallError, jsonSchema, RetryError, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { describe, expect, it } from "vitest";
import { transcript } from "./replay.ts";

const output = (name) => transcript(name).flatMap((line) => line.out ?? []);

/** The run's facts after each event that the lines give. */
const history = (format, lines) => {
  let run = { status: "running" };
  return lines.flatMap(makeObserver(format)).map((event, at) => {
    run = applyRunEvent(run, { ...event, at: 1_800_000_000_000 + at });
    return run;
  });
};
const waits = (format, lines) =>
  history(format, lines)
    .map((run) => run.waitingReason ?? null)
    .filter((reason, at, all) => reason !== all[at - 1]);

const refusal = (statusCode, message, more = {}) =>
  new APICallError({ message, url: "", requestBodyValues: {}, statusCode, isRetryable: false, ...more });
const thrown = (status, message, more = {}) => Object.assign(new Error(message), { status }, more);
const aiError = (error) => [{ type: "start" }, { type: "error", error }];
const execFailure = (message) => [{ type: "turn.started" }, { type: "turn.failed", error: { message } }];

it.each([
  ["claude", "engine_limit", output("claude-usage-limit")],
  ["codex", "engine_limit", execFailure("You’ve hit your usage limit. Try again at 3:45 PM.")],
  ["codex-app-server", "engine_limit", output("codex-usage-limit")],
  ["acp", "engine_limit", [{ id: 3, error: { code: -32603, message: "Rate limit reached" } }]],
  ["ai-sdk", "engine_limit", aiError(refusal(429, "Slow down"))],
  ["openai-agents", "engine_limit", [thrown(429, "Slow down")]],
  ["claude", "engine_auth", output("claude-signed-out")],
  ["codex", "engine_auth", execFailure("unexpected status 401 Unauthorized: Incorrect API key provided")],
  ["codex-app-server", "engine_auth", output("codex-signed-out")],
  ["acp", "engine_auth", output("opencode-signed-out")],
  ["ai-sdk", "engine_auth", aiError(refusal(401, "Bad key"))],
  ["openai-agents", "engine_auth", [thrown(401, "Bad key")]],
  [
    "claude",
    "platform_interrupt",
    [
      { type: "system", subtype: "init" },
      { type: "result", is_error: true, api_error_status: 529, result: "API Error: 529 Overloaded" },
    ],
  ],
  ["codex", "platform_interrupt", execFailure("Selected model is at capacity. Please try a different model.")],
  [
    "codex-app-server",
    "platform_interrupt",
    [
      { method: "turn/started", params: { threadId: "a", turn: { id: "1" } } },
      {
        method: "turn/completed",
        params: {
          threadId: "a",
          turn: { id: "1", status: "failed", error: { message: "Busy", codexErrorInfo: "serverOverloaded" } },
        },
      },
    ],
  ],
  ["acp", "platform_interrupt", [{ id: 3, error: { code: -32603, message: "Overloaded" } }]],
  ["ai-sdk", "platform_interrupt", aiError({ type: "overloaded_error", message: "Try later" })],
  ["openai-agents", "platform_interrupt", [thrown(503, "Try later")]],
])("parks a run of %s for %s", (format, reason, lines) => {
  expect(waits(format, lines)).toContain(reason);
});

it("ends such a park when the host tries again, so that a hang then shows", () => {
  expect(waits("ai-sdk", [...aiError(refusal(401, "Bad key")), { type: "start" }])).toEqual([
    null,
    "engine_auth",
    null,
  ]);
});

it.each([
  ["claude", "claude-approval"],
  ["codex-app-server", "codex-approval"],
  ["acp", "opencode-approval"],
])("sees an approval of %s asked and settled, from the output alone", (format, name) => {
  expect(waits(format, output(name))).toEqual([null, "human", null]);
});

it("takes the ACP SDK's bare notifications and prompt response", () => {
  const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Hello" } };
  const events = [{ sessionId: "s", update }, { stopReason: "end_turn" }].flatMap(makeObserver("acp"));
  expect(events).toContainEqual({ type: "said", text: "Hello" });
});

const date = "Tue, 29 Dec 2026 07:00:00 GMT";
const inAMinute = { status: "usage-limit", resetsAt: Date.parse(date) + 60_000 };
const limit = refusal(429, "Slow down", { responseHeaders: { date, "retry-after": "60" } });

it.each([
  [limit, inAMinute],
  [new RetryError({ message: "Gave up", reason: "maxRetriesExceeded", errors: [limit] }), inAMinute],
  [thrown(429, "Slow down", { headers: new Headers({ date, "retry-after": "60" }) }), inAMinute],
  [thrown(429, "You exceeded your current quota", { code: "insufficient_quota" }), { status: "cannot-pay" }],
  [refusal(400, "prompt is too long: 210000 tokens"), { status: "too-long" }],
  [refusal(400, "Unknown model"), { status: "failed", outcome: "Unknown model" }],
])("reads the error %s alike in both SDKs", (error, ending) => {
  for (const format of ["ai-sdk", "openai-agents"]) {
    expect(makeTranslator(format).received(error).at(-1)).toMatchObject({ type: "turn_ended", ending });
  }
});

describe("the AI SDK's own stream", () => {
  const usage = { inputTokens: { total: 10 }, outputTokens: { total: 5 } };
  let calls = 0;
  const model = new MockLanguageModelV4({
    doStream: async () => ({
      stream: ReadableStream.from([
        { type: "tool-call", toolCallId: `call-${++calls}`, toolName: "test", input: '{"file":"a.ts"}' },
        { type: "finish", finishReason: { unified: "tool-calls" }, usage },
      ]),
    }),
  });
  const tools = { test: tool({ inputSchema: jsonSchema({ type: "object" }), execute: async () => "1 failed" }) };

  it("shows a repeated call as a loop would, with one fingerprint", async () => {
    const parts = await Array.fromAsync(streamText({ model, tools, prompt: "go", stopWhen: stepCountIs(3) }).stream);
    const fingerprints = parts.flatMap(makeObserver("ai-sdk")).flatMap(({ fingerprint }) => fingerprint ?? []);
    expect([fingerprints.length, new Set(fingerprints).size]).toEqual([3, 1]);
  });

  it("waits for an approval between two streams, and then runs its tool", async () => {
    const settings = { model, tools, toolApproval: { test: "user-approval" } };
    const first = streamText({ ...settings, prompt: "go" });
    const asked = await Array.fromAsync(first.stream);
    expect(history("ai-sdk", asked).at(-1)).toMatchObject({ waitingReason: "human", operations: [{ name: "test" }] });

    const { approvalId } = asked.find(({ type }) => type === "tool-approval-request");
    const answer = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] };
    const messages = [{ role: "user", content: "go" }, ...(await first.responseMessages), answer];
    const second = await Array.fromAsync(streamText({ ...settings, messages }).stream);
    const untilResult = second.slice(0, second.findIndex(({ type }) => type === "tool-result") + 1);
    expect(history("ai-sdk", [...asked, ...untilResult]).at(-1)).toMatchObject({ waitingReason: null, operations: [] });
  });
});

it.each([
  ["stop", "completed"],
  ["error", "failed"],
  ["other", "failed"],
])("takes an AI SDK stream that finishes with %s after an error part as %s", (finishReason, status) => {
  const events = [...aiError("A bad chunk"), { type: "finish", finishReason }].flatMap(
    makeTranslator("ai-sdk").received,
  );
  expect(events.at(-1)).toMatchObject({ type: "turn_ended", ending: { status } });
});

it("keeps open each call of OpenAI Agents that waits for approval, until its output", () => {
  const item = (name, callId) => ({ type: "run_item_stream_event", name, item: { rawItem: { callId, name: callId } } });
  const events = [
    { type: "raw_model_stream_event", data: { type: "response_started" } },
    ...["tool_called", "tool_approval_requested"].flatMap((name) => [item(name, "a"), item(name, "b")]),
    item("tool_output", "a"),
  ];
  expect(history("openai-agents", events).at(-1)).toMatchObject({ operations: [{ id: "b" }], waitingIds: ["b"] });
});
