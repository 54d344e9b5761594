import { expect, it } from "vitest";
import { makeAcpTranslator, optionFor, readResumeToken } from "../src/acp/translator.ts";
import { replay } from "./replay.ts";

/** An agent that is not opencode. */
const midTurn = (countedCost?) => {
  const translator = makeAcpTranslator(countedCost);
  translator.sent({ id: 1, method: "session/prompt", params: { sessionId: "a b" } }, "task");
  const update = (update) => translator.received({ method: "session/update", params: { sessionId: "a b", update } });
  return { translator, update, reply: (reply) => translator.received({ id: 1, ...reply }) };
};
const receiptsIn = (events) => events.flatMap(({ state }) => state ?? []);

it("infers a first prompt's receipt from the model's output, and a later one's from its reply", () => {
  const { story, tokens } = replay("opencode-steer");
  expect(story).toEqual([
    "turn_started",
    "consumed @@SH sleep 4@@",
    "execute started",
    "execute ended",
    "consumed MARKmid",
    "turn completed",
  ]);
  expect(tokens).toBe(15);
});

it("asks for permission, and settles when it is answered", () => {
  const { story, all } = replay("opencode-approval");
  expect(story.slice(2)).toEqual([
    "execute started",
    "question",
    "question_settled",
    "execute ended",
    "turn completed",
  ]);
  expect(all("question")[0].text).toBe("Allow a command\nRun:\ntouch made.txt");
  expect(all("turn_ended")[0]).toMatchObject({ ending: { outcome: "done: (no output)" }, deniedTools: [] });
});

it.each([
  ["opencode-429-plain", "usage-limit"],
  ["opencode-signed-out", "signed-out"],
  ["opencode-hang", "interrupted"],
  ["opencode-usage-limit", "interrupted"],
])("ends %s as %s, with no activity", (name, status) => {
  const { endings, all } = replay(name);
  expect(endings).toMatchObject([{ status }]);
  expect(all("activity")).toEqual([]);
});

it.each([
  [{ result: { stopReason: "end_turn" } }, "failed", ["consumed"]],
  [{ result: { stopReason: "max_tokens" } }, "failed", ["consumed"]],
  [{ result: { stopReason: "cancelled" } }, "interrupted", []],
  [{ error: { code: -32000, message: "Log in" } }, "signed-out", []],
  [{ error: { code: -32603, message: "Context limit exceeded" } }, "failed", []],
  [{ error: { code: -32602, message: "No such session" } }, "failed", ["dropped"]],
])("claims only the receipt that %j proves", (line, status, receipts) => {
  const events = midTurn().reply(line);
  expect([events.at(-1).ending.status, receiptsIn(events)]).toEqual([status, receipts]);
});

it("says a reply whole, so that a secret in two fragments can be redacted", () => {
  const { update, reply } = midTurn();
  const events = [
    ...["key sk-", "abc", " ", "set"].flatMap((text) =>
      update({ sessionUpdate: "agent_message_chunk", content: { text } }),
    ),
    ...reply({ result: { stopReason: "end_turn" } }),
  ];
  expect(events.filter(({ type }) => type === "said")).toEqual([{ type: "said", text: "key sk-abc set" }]);
});

it("ignores the history that loading a session replays", () => {
  const update = { sessionUpdate: "agent_message_chunk", content: { text: "old" } };
  expect(makeAcpTranslator().received({ method: "session/update", params: { sessionId: "s", update } })).toEqual([]);
});

it("counts a session's cost once across a resume", () => {
  const spend = ({ update }, amount) => update({ sessionUpdate: "usage_update", cost: { amount, currency: "USD" } });
  const [first, { token }] = spend(midTurn(), 2);
  expect(readResumeToken(token).sessionId).toBe("a b");
  const resumed = midTurn(readResumeToken(token).cost);
  expect([first.cost, spend(resumed, 5)[0].cost, spend(resumed, 5)]).toEqual([2, 3, []]);
});

it("shows compaction as an operation", () => {
  const { update } = midTurn();
  const compaction = (status) => update({ sessionUpdate: "compaction_update", compactionId: "c", status });
  expect([...compaction("in_progress"), ...compaction("completed")].slice(-3)).toMatchObject([
    { type: "operation_started" },
    { type: "operation_ended" },
    { label: "compaction" },
  ]);
});

it("reports opencode's wait for a limit once, and no other retry as one", () => {
  const { translator } = midTurn();
  const limit = { type: "retry", message: "Rate limit reached", next: 5000 };
  expect(translator.status({ type: "retry", message: "Connection reset", next: 1000 })).toEqual([]);
  expect(translator.status(limit).at(-1)).toEqual({ type: "limit_wait", resetsAt: 5000 });
  expect(translator.status(limit)).toEqual([]);
});

/** Past the first sign that the model has the prompt. */
const working = () => {
  const session = midTurn();
  session.update({ sessionUpdate: "plan" });
  return session;
};
const done = { result: { stopReason: "end_turn" } };
const words = (text, messageId?) => ({ sessionUpdate: "agent_message_chunk", messageId, content: { text } });
const call = (fields, sessionUpdate = "tool_call") => ({ sessionUpdate, toolCallId: "c", ...fields });
const activity = { type: "activity" };

it.each([
  ...["rate limit", "ratelimit", "5-hour_limit", "Quota", "Too many requests", "HTTP 429"].map((text) => [
    text,
    "usage-limit",
  ]),
  ...["Unauthorised", "unauthorized", "got 401", "Invalid x-api-key", "missing apikey", "incorrect bearer token"].map(
    (text) => [text, "signed-out"],
  ),
  ["line 4290 of 4010", "failed"],
])("takes the error %j for %s", (message, status) => {
  expect(working().reply({ error: { message } }).at(-1).ending).toEqual({ status, outcome: message });
});

it.each([
  [{ error: {} }, "The agent gave no reason for the failure."],
  [{ result: {} }, "The agent stopped early (no reason given)."],
])("says what little %j tells", (line, outcome) => {
  expect(working().reply(line)).toEqual([
    { type: "turn_ended", ending: { status: "failed", outcome }, deniedTools: [], stillRunning: [] },
  ]);
});

it.each([-32600, -32601])("takes the code %i for a prompt that was never acted on", (code) => {
  expect(receiptsIn(midTurn().reply({ error: { code } }))).toEqual(["dropped"]);
  expect(receiptsIn(working().reply({ error: { code } }))).toEqual([]);
});

it.each(["agent_thought_chunk", "plan", "plan_update", "compaction_summary_chunk"])(
  "takes %s for activity, and for a receipt",
  (sessionUpdate) => {
    expect(midTurn().update({ sessionUpdate })).toEqual([
      { type: "receipt", message: "task", state: "consumed" },
      { type: "resumable", token: "0 a b" },
      activity,
    ]);
  },
);

it("takes nothing from an update that is not the model's work in this session", () => {
  const { translator, update } = midTurn();
  const other = { method: "session/update", params: { sessionId: "other", update: words("hi") } };
  const euros = { sessionUpdate: "usage_update", cost: { amount: 1, currency: "EUR" } };
  const stray = call({}, "tool_call_update");
  expect([translator.received(other), ...[euros, stray, { sessionUpdate: "new" }].map(update)].flat()).toEqual([]);
});

it("says a reply when the next one or a tool call begins", () => {
  const { update } = working();
  expect([words("a", 1), words(7, 1), words("b", 2), call({ kind: "other", title: "ping" })].flatMap(update)).toEqual([
    activity,
    activity,
    { type: "said", text: "a" },
    activity,
    { type: "said", text: "b" },
    { type: "operation_started", id: "c", name: "ping", detail: "ping" },
  ]);
});

it("keeps both ends of a reply without end", () => {
  const { update, reply } = working();
  for (const text of ["start", "x".repeat(3_000_000), "end"]) update(words(text));
  const { outcome } = reply(done).at(-1).ending;
  expect([outcome.replace(/x+/g, "x"), outcome.length]).toEqual(["startx\n…\nxend", 1_000_006]);
});

it("makes a call's fingerprint of its input and result, whichever update brought them", () => {
  const run = (first, last = {}) => {
    const { update } = working();
    const events = [call(first), call({ status: "failed", rawInput: null, ...last }, "tool_call_update")].flatMap(
      update,
    );
    expect(events.slice(0, 3)).toMatchObject([
      { type: "operation_started", id: "c", name: "tool" },
      activity,
      { type: "operation_ended", id: "c", name: "tool" },
    ]);
    expect(update(call({}, "tool_call_update"))).toEqual([]);
    return events[3].fingerprint;
  };
  const make = { rawInput: { command: "make" } };
  expect(run({ title: "x", rawInput: { command: "make", description: "again" } })).toBe(run(make));
  const others = [run(make), run({ rawInput: { command: "ls" } }), run({ title: "a" }), run({ title: "b" })];
  others.push(
    run(make, { content: [{ type: "content" }] }),
    run(make, { rawOutput: "err" }),
    run(make, { status: "cancelled" }),
  );
  expect(new Set(others).size).toBe(7);
});

it("keeps a compaction open until its own end", () => {
  const { update } = working();
  const compaction = (status, compactionId?) => update({ sessionUpdate: "compaction_update", compactionId, status });
  expect([compaction("in_progress"), compaction("new"), compaction("completed", "other")].flat()).toEqual([
    { type: "operation_started", id: "compaction", name: "compaction" },
  ]);
});

it("counts a total that fell as new, and no tokens of a turn that produced nothing", () => {
  const spent = midTurn(5).update({ sessionUpdate: "usage_update", cost: { amount: 2, currency: "USD" } });
  expect(spent).toEqual([
    { type: "usage", tokens: 0, cost: 2 },
    { type: "resumable", token: "2 a b" },
  ]);
  const usageOf = ({ reply }) =>
    reply({ result: { usage: { totalTokens: 9 } } }).filter(({ type }) => type === "usage");
  expect([usageOf(working()), usageOf(midTurn())]).toEqual([[{ type: "usage", tokens: 9 }], []]);
});

const options = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ kind, optionId: kind }));
const permission = (toolCall, offered = options) => ({
  id: "q",
  method: "session/request_permission",
  params: { toolCall, options: offered },
});

it("picks only the options that hold once", () => {
  expect([optionFor(options, "allow"), optionFor(options, "deny")]).toEqual(["allow_once", "reject_once"]);
});

it.each([
  ["allow_once", false, options, []],
  ["reject_once", false, options, ["tool: rm x"]],
  [undefined, false, [], ["tool: rm x"]],
  [undefined, true, options, []],
])(
  "counts the answer %s as a denial, unless it allows or comes of a cancel (%s)",
  (optionId, cancels, offered, denied) => {
    const { translator, update, reply } = working();
    update(call({ title: "rm x" }));
    expect(translator.received(permission({ toolCallId: "c" }, offered))).toEqual([
      { type: "question", id: "q", text: "Allow rm x" },
    ]);
    if (cancels) translator.sent({ method: "session/cancel" });
    translator.sent({ id: "q", result: { outcome: { optionId } } });
    expect(reply(done).at(-1).deniedTools).toEqual(denied);
  },
);

it("settles a question that is withdrawn, or that its turn leaves open", () => {
  const [withdrawn, left] = [midTurn(), midTurn()];
  const settled = { type: "question_settled", id: "q" };
  for (const { translator } of [withdrawn, left]) {
    expect(translator.received(permission({}))).toMatchObject([{ state: "consumed" }, {}, { text: "Allow a tool" }]);
  }
  expect(withdrawn.translator.received({ method: "$/cancel_request", params: { requestId: "q" } })).toEqual([settled]);
  expect(left.reply(done)[0]).toEqual(settled);
});

it.each([
  ["OpenCode", true, ["consumed"]],
  ["Other", false, []],
])("knows whether %s takes a prompt mid-turn, and keeps a cancelled one", (name, isOpencode, receipts) => {
  const translator = makeAcpTranslator();
  expect(translator.sent({ id: 0, method: "initialize" })).toEqual([]);
  translator.received({ id: 0, result: { agentInfo: { name } } });
  expect([translator.isOpencode(), translator.takesMore(), translator.busy()]).toEqual([isOpencode, isOpencode, false]);
  translator.sent({ id: 1, method: "session/prompt" });
  expect(translator.received({ id: 1, method: "fs/read_text_file" })).toEqual([]);
  translator.sent({ method: "session/cancel" });
  expect([translator.takesMore(), translator.busy()]).toEqual([false, true]);
  expect(receiptsIn(translator.received({ id: 1, ...done }))).toEqual(receipts);
  expect(translator.status({ type: "retry", message: "quota", next: 1 })).toEqual([]);
});

it("asks a repeated request once, outside a turn too, and none that has no id", () => {
  const { received } = makeAcpTranslator();
  const events = [permission({}), permission({}), { ...permission({}), id: undefined }].flatMap(received);
  expect(events).toEqual([{ type: "question", id: "q", text: "Allow a tool" }]);
});

it("reads codex-acp's failures, which it reports as end_turn, and its commands", () => {
  const { endings, all } = replay("acp-codex");
  expect(endings.map(({ status }) => status)).toEqual([
    "usage-limit",
    "overloaded",
    "cannot-pay",
    "too-long",
    "signed-out",
    "completed",
  ]);
  expect(all("operation_started")[1]).toMatchObject({ detail: "echo hi; exit 3", command: true });
  expect(all("operation_ended")[1]).toMatchObject({ failed: true, exitCode: 3 });
  expect(all("question")[0].text).toBe('Allow a command\n{"cwd":"/work"}\nRun:\ntouch made.txt');
  expect(all("session")[0].id).toBe("id1");
});

it("fails gemini-cli's blocked reply, but not a turn that only called a tool", () => {
  expect(replay("acp-gemini-blocked").endings).toEqual([
    { status: "failed", outcome: "The agent ended its turn without a word or a tool call." },
    { status: "completed", outcome: "Hello." },
  ]);
  const { update, reply } = working();
  update(call({}));
  expect(reply(done).at(-1).ending.status).toBe("completed");
});

const failure = (sessionFailure) => ({
  result: {
    stopReason: "end_turn",
    _meta: { jetbrains: { air: { sessionFailure: { severity: "error", ...sessionFailure } } } },
  },
});

it.each([
  ...[
    "Your credit balance is too low",
    "insufficient_quota",
    "spend limit",
    "This organization has been disabled",
    "Payment Required",
  ].map((message) => [{ error: { message } }, "cannot-pay", message]),
  ...["prompt is too long", "context_length_exceeded", "exceeds the context window", "maximum context length"].map(
    (message) => [{ error: { message } }, "too-long", message],
  ),
  ...["Overloaded", "Service Unavailable", "got 529"].map((message) => [{ error: { message } }, "overloaded", message]),
  [
    { error: { message: "Internal error", data: { message: "No", codexErrorInfo: "usageLimitExceeded" } } },
    "usage-limit",
    "Internal error: No",
  ],
  [{ error: { message: "Internal error", data: { details: "429" } } }, "usage-limit", "Internal error: 429"],
  [failure({ category: "limit", title: "Later" }), "usage-limit", "Later"],
  [failure({ category: "limit", title: "Budget", actions: ["new_session"] }), "failed", "Budget"],
  [failure({ category: "access", title: "Who?" }), "signed-out", "Who?"],
  [failure({ category: "connection", title: "status 503" }), "overloaded", "status 503"],
  [failure({ category: "new" }), "failed", "The agent gave no reason for the failure."],
  [failure({ severity: "warning" }), "completed", "So far"],
  [{ result: { stopReason: "max_tokens" } }, "failed", "The agent reached its limit of tokens. So far"],
  [
    { result: { stopReason: "max_turn_requests" } },
    "failed",
    "The agent reached its limit of requests in one turn. So far",
  ],
  [{ result: { stopReason: "refusal" } }, "failed", "The model refused to go on. So far"],
  [{ result: { stopReason: "new" } }, "failed", "The agent stopped early (new). So far"],
])("ends on %j as %s", (line, status, outcome) => {
  const { update, reply } = working();
  update(words("So far"));
  expect(reply(line).at(-1).ending).toEqual({ status, outcome });
});

it.each([
  [{ title: "Tidy up", rawInput: { command: "ls\nrm -rf x" } }, "Allow Tidy up\nRun:\nls\nrm -rf x"],
  [
    { title: "fetch", rawInput: { url: "u" }, content: [{ content: { text: "Why" } }] },
    'Allow fetch\n{"url":"u"}\nWhy',
  ],
  [
    { title: "edit", content: [{ type: "diff", path: "a", oldText: "1\n", newText: "2\n3" }] },
    "Allow edit\n--- a\n+++ a\n-1\n+2\n+3",
  ],
  [{ title: "write", content: [{ type: "diff", path: "a", newText: "2" }] }, "Allow write\n--- /dev/null\n+++ a\n+2"],
])("shows all of %j, though the request names only the call", (given, text) => {
  const { translator, update } = working();
  update(call(given));
  expect(translator.received(permission({ toolCallId: "c" }))).toEqual([{ type: "question", id: "q", text }]);
});

it("records a denied call, even one that was never announced", () => {
  const { translator } = working();
  translator.received(permission({ toolCallId: "c", kind: "edit", locations: [{ path: "a" }] }));
  expect(translator.sent({ id: "q", result: {} }).slice(1, 3)).toEqual([
    { type: "operation_started", id: "c", name: "edit", detail: "a", budgetMs: 120_000 },
    { type: "operation_ended", id: "c", name: "edit", denied: true },
  ]);
});

it("starts opencode's call once its command is written, with its timeout and exit code", () => {
  const { all } = replay("opencode-approval");
  expect(all("operation_started")).toMatchObject([{ detail: "touch made.txt", command: true, budgetMs: 300_000 }]);
  expect(all("operation_ended")).toEqual([{ type: "operation_ended", id: "toolu_2", name: "execute", exitCode: 0 }]);
});

it("takes a terminal's output into a fingerprint, and not its id", () => {
  const run = (terminalId, data) => {
    const { update } = working();
    update(call({ content: [{ type: "terminal", terminalId }], _meta: { terminal_output_delta: { data } } }));
    return update(call({ status: "failed", _meta: {} }, "tool_call_update")).at(-1).fingerprint;
  };
  expect([run("a", "2 failed") === run("b", "2 failed"), run("a", "2 failed") === run("a", "1 failed")]).toEqual([
    true,
    false,
  ]);
});

it("keeps a verdict when a prompt that joined the turn is answered after it", () => {
  const { translator, update, reply } = working();
  for (const each of [words("Looking.", 0), words("Do not merge.", 1)]) update(each);
  translator.sent({ id: 2, method: "session/prompt" });
  for (const each of [words(" Really.", 1), words("Hm.", 2), words("OK, noted.", 3)]) update(each);
  translator.received({ id: 2, ...done });
  expect(reply(done).at(-1).ending.outcome).toBe("Do not merge. Really.\n\nOK, noted.");
});
