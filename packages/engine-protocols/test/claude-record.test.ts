/** What a turn of Claude Code leaves on record: its receipts, ending, live work, questions and cost. */
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { makeClaudeDriver } from "../src/claude/driver.ts";
import { approvalText, detailOf, failureOf, questionAbout } from "../src/claude/tools.ts";
import { makeClaudeTranslator } from "../src/claude/translator.ts";
import { replay, transcript, upTo } from "./replay.ts";

const result = (fields = {}) => ({ type: "result", subtype: "success", ...fields });
const system = (subtype, fields = {}) => ({ type: "system", subtype, ...fields });
const assistant = (block, id = "a", fields = {}) => ({
  type: "assistant",
  message: { id, content: [block] },
  ...fields,
});
const says = (text, id?) => assistant({ type: "text", text }, id);
const calls = (id, fields = {}) => assistant({ type: "tool_use", id, name: "Bash", input: {} }, "a", fields);
const eventsOf = (...lines) => [system("init"), ...lines].flatMap(makeClaudeTranslator().received).slice(1);
const endOf = (...lines) => eventsOf(...lines).at(-1);
const only = (type, events) => events.filter((event) => event.type === type);

describe("a prompt that a hook blocks", () => {
  const why = "No secrets in prompts";
  const fates = ({ events }) =>
    events.flatMap(({ type, state = type, message }) => (message && state !== "accepted" ? `${state} ${message}` : []));

  it.each([
    ["claude-blocked", ["blocked FORBIDDEN one"], [{ status: "failed", outcome: why }]],
    ["claude-prompt-stopped", ["blocked HALTPROMPT"], [{ status: "failed", outcome: "Prompt halted" }]],
    [
      "claude-blocked-mid-turn",
      ["consumed cue-mid", "blocked FORBIDDEN two", "consumed harmless two"],
      [{ status: "completed", outcome: "done" }],
    ],
    [
      "claude-blocked-merged",
      ["consumed cue-merged", "blocked harmless three", "blocked FORBIDDEN three"],
      [{ status: "completed" }, { status: "failed", outcome: why }],
    ],
  ])("is never consumed in %s", (name, receipts, endings) => {
    const replayed = replay(name);
    expect([fates(replayed), replayed.endings]).toMatchObject([receipts, endings]);
    expect(replayed.all("turn_ended").flatMap(({ reply }) => reply ?? [])).toEqual([]);
    expect(replayed.translator.busy()).toBe(false);
  });

  it("is the one that was withdrawn, whichever started first", () => {
    const lines = transcript("claude-blocked-mid-turn");
    const at = lines.findIndex(({ out }) => out?.subtype === "informational");
    const swapped = lines.with(at, lines[at + 1]).with(at + 1, lines[at]);
    expect(fates(replay("claude", swapped)).slice(1)).toEqual(["blocked FORBIDDEN two", "consumed harmless two"]);
  });

  it.each([
    [{ content: "Blocked: no\n\nOriginal prompt: secret" }, "Blocked: no"],
    [{}, "The hook gave no reason."],
  ])("has a reason from %j, without the prompt", (notice, outcome) => {
    const lines = [system("informational", { prevent_continuation: true, ...notice }), result({ num_turns: 0 })];
    expect(endOf(...lines).ending).toEqual({ status: "failed", outcome });
  });

  it("is not made of any other notice, and no message is consumed before its request", () => {
    const { translator, story } = replay("claude", upTo("claude-denied", '"init"'));
    const others = [system("informational"), system("status"), calls("c", { parent_tool_use_id: "sub" })];
    expect([...story, ...others.flatMap(translator.received).map(({ type }) => type)].join()).not.toMatch(
      /consu|block/,
    );
    expect(translator.received(result({ num_turns: 0 }))).toMatchObject([
      { state: "consumed" },
      { type: "operation_ended" },
      { ending: { status: "completed" } },
    ]);
  });
});

describe("an ending", () => {
  it.each([
    ["claude-hook-stopped", "failed", "A hook stopped the turn.", undefined],
    ["claude-stop-hook-stopped", "failed", "A hook stopped the turn.", "HALT here"],
    ["claude-no-credit", "cannot-pay", "Credit balance is too low", undefined],
    ["claude-org-disabled", "cannot-pay", "disabled organization", undefined],
    ["claude-spend-cap", "cannot-pay", "specified API usage limits", undefined],
    ["claude-overloaded", "overloaded", "529 Overloaded", undefined],
    ["claude-too-long", "too-long", "Prompt is too long", undefined],
  ])("of %s is %s", (name, status, words, reply) => {
    const [ended] = replay(name).all("turn_ended");
    expect([ended.ending, ended.reply]).toEqual([{ status, outcome: expect.stringContaining(words) }, reply]);
  });

  const rows = (table) => Object.entries(table).flatMap(([status, all]) => all.split(" ").map((one) => [one, status]));

  it.each(
    rows({
      completed: "completed",
      interrupted: "aborted_streaming aborted_tools",
      "too-long": "prompt_too_long blocking_limit rapid_refill_breaker",
      "usage-limit": "five_hour_line_reached",
      "cannot-pay": "budget_exhausted",
      failed:
        "hook_stopped stop_hook_prevented tool_deferred tool_deferred_unavailable max_turns background_requested " +
        "conversation_ended image_error malformed_tool_use_exhausted structured_output_retry_exhausted " +
        "turn_setup_failed api_error model_error",
    }),
  )("for the reason %s is %s, although its result says success", (terminal_reason, status) => {
    const { ending } = endOf(result({ terminal_reason, result: "Hi" }));
    expect(ending).toEqual({ status, outcome: expect.not.stringContaining("does not know") });
    expect(ending.outcome).not.toMatch(status === "failed" && !/_error/.test(terminal_reason) ? /^Failed/ : /^$/);
  });

  it("for a reason that is not known is a failure that names it", () =>
    expect(endOf(result({ terminal_reason: "aborted_novel" })).ending).toEqual({
      status: "failed",
      outcome: "It ended for a reason that Runwarden does not know: aborted_novel",
    }));

  const refused = (error, fields = {}) =>
    endOf(assistant({}, "a", error), result({ is_error: true, terminal_reason: "api_error", ...fields })).ending.status;

  it.each(
    rows({
      "signed-out": "authentication_failed cloud_credential_error",
      "cannot-pay": "billing_error account_on_hold oauth_org_not_allowed verification_required",
      "usage-limit": "rate_limit",
      overloaded: "overloaded server_error",
      failed: "invalid_request model_not_found max_output_tokens unknown novel",
    }),
  )("for the error %s is %s", (error, status) => expect(refused({ error })).toBe(status));

  it.each([
    [{ api_error_status: 500, terminal_reason: "model_error" }, "overloaded"],
    [{ api_error_status: 499 }, "failed"],
    [{ result: "Your credit balance is too low" }, "cannot-pay"],
    [{ result: "You have reached your specified workspace API usage limits" }, "cannot-pay"],
    [{ result: "This organization has been disabled" }, "cannot-pay"],
    [{ result: "Prompt is too long" }, "too-long"],
  ])("for an error of no telling kind and %j is %s", (fields, status) =>
    expect(refused({ error: "unknown" }, fields)).toBe(status),
  );

  it.each([
    [{ errorCode: "credits_required" }, "cannot-pay"],
    [{ errorCode: "credits_required", resetsAt: 5 }, "usage-limit"],
  ])("for a limit with %j is %s", (rate_limit_info, status) =>
    expect(refused({ error: "rate_limit", api_error_params: { rate_limit_info } })).toBe(status),
  );

  const feedback = { type: "user", isSynthetic: true };
  it.each([
    ["all its blocks", [says("One"), says(" "), says("two"), says("Three", "b")], "One two\n\nThree"],
    ["nothing from before a tool call", [says("Looking"), calls("c"), says("Three", "b")], "Three"],
    ["what a hook sent back", [says("Verdict"), feedback, feedback, calls("c"), says("Three")], "Verdict\n\nThree"],
    [
      "no break for other lines",
      [says("Th"), { type: "user" }, { ...feedback, parent_tool_use_id: "s" }, says("ree")],
      "Three",
    ],
    [
      "words around a sub-agent's call",
      [says("A. "), calls("c", { parent_tool_use_id: "s" }), says("Three")],
      "A. Three",
    ],
    ["the result's text, where that is another", [says("Other")], "Three"],
  ])("has a reply with %s", (_, lines, outcome) => {
    const { ending, reply } = endOf(...lines, result({ result: "Three" }));
    expect([ending.outcome, reply]).toEqual([outcome, undefined]);
  });
});

describe("a task", () => {
  const task = (fields = {}) => ({ task_id: "t", task_type: "local_agent", description: "Audit", ...fields });
  const started = (fields = {}) => system("task_started", task({ is_backgrounded: true, ...fields }));
  const updated = (patch) => system("task_updated", { task_id: "t", patch });
  const listed = (...tasks) => system("background_tasks_changed", { tasks });
  const liveWork = (...lines) => only("live_work", eventsOf(...lines)).map(({ names }) => names.join());

  it("that is a sub-agent outlives its turn with its calls, until an interrupt, which spares a command", () => {
    const { events, all, translator } = replay("claude-sub-agent-stopped");
    const after = events.slice(events.findIndex(({ type }) => type === "turn_ended"));
    expect(all("live_work").map(({ names }) => names)).toEqual([["Audit"], []]);
    expect(after).toMatchObject([
      { stillRunning: ["sleep 50", "Audit"] },
      { type: "operation_ended", name: "sub-agent" },
      { type: "live_work" },
      { type: "operation_ended", name: "Bash" },
    ]);
    expect(translator.busy()).toBe(false);
  });

  it.each([
    [[started({ task_type: "remote_agent" })], ["Audit"]],
    [[started({ task_type: "local_workflow", description: "" })], ["a background task"]],
    [[started({ is_backgrounded: false }), updated({}), listed()], []],
    [[started({ is_backgrounded: false }), listed(), updated({ is_backgrounded: true })], ["Audit"]],
    [[updated({ is_backgrounded: true })], []],
    [[listed(task()), started({ is_backgrounded: undefined })], ["Audit"]],
    [
      [started(), listed(task({ ambient: true }))],
      ["Audit", ""],
    ],
    ...[{ ambient: true }, { skip_transcript: true }, { task_type: "local_bash" }].map((kind) => [[started(kind)], []]),
    ...["completed", "failed", "killed", "stopped", "paused"]
      .map((status) => updated({ status }))
      .concat(listed(), system("task_notification", { task_id: "t" }))
      .map((end) => [
        [started(), end],
        ["Audit", ""],
      ]),
  ])("is live work as %j says", (lines, names) => expect(liveWork(...lines)).toEqual(names));

  it("is named by its command, is no operation, and is left running unless it is ambient", () => {
    const call = assistant({ type: "tool_use", id: "c", input: { command: "vite" } });
    const server = { task_type: "local_bash", tool_use_id: "c" };
    const events = eventsOf(
      call,
      started(server),
      listed(task(server), task({ task_id: "w", ambient: true })),
      result(),
    );
    expect([only("operation_started", events).length, events.at(-1).stillRunning]).toEqual([1, ["vite"]]);
  });

  it("keeps no call of the turn's own open, and ends none before the turn does", () => {
    const ended = (...lines) => only("operation_ended", eventsOf(...lines)).map(({ id }) => id);
    expect([ended(calls("c"), started(), result()), ended(calls("c"), listed())]).toEqual([["c"], []]);
    expect(eventsOf(started())[0]).toEqual({ type: "operation_started", id: "t", name: "sub-agent", detail: "Audit" });
  });
});

describe("a tool call", () => {
  it("is recorded with what it was and how it ended, and each approval whole", () => {
    const { all } = replay("claude-tools");
    expect(all("operation_started").slice(1, 3)).toEqual([
      { type: "operation_started", id: "id-4", name: "Bash", detail: "echo oops; exit 3", command: true },
      { type: "operation_started", id: "id-6", name: "Write", detail: "/repo/a.txt", budgetMs: 120_000 },
    ]);
    expect(
      all("operation_ended")
        .map(({ type, id, name, ...how }) => how)
        .slice(0, 3),
    ).toEqual([{ failed: true, denied: true }, { failed: true, exitCode: 3 }, {}]);
    expect(all("question").map(({ text }) => text)).toEqual([
      "Bash: echo oops; exit 3",
      "Write /repo/a.txt:\none\ntwo\n",
      "Edit /repo/a.txt:\n@@\n-two\n+2\n+3",
      expect.stringMatching(/^ExitPlanMode \{"planFilePath":.*\}:\n# Plan\n1\. a\n2\. b$/),
    ]);
  });

  it.each([
    ["claude-denied", true],
    ["claude-permission-denied", true],
    ["claude-approval", undefined],
  ])("in %s is known to be denied without the newer fields: %s", (name, denied) => {
    const lines = transcript(name).map((line) => (line.out ? { out: { ...line.out, tool_result_meta: [] } } : line));
    expect(replay(name, lines).all("operation_ended")[0].denied).toBe(denied);
  });

  it("is named among the denied, even with no detail", () =>
    expect(endOf(result({ permission_denials: [{ tool_name: "Agent" }] })).deniedTools).toEqual(["sub-agent"]));

  it.each(["command", "file_path", "notebook_path", "url", "pattern", "query"])("is known by its %s", (key) =>
    expect(detailOf({ description: "other", [key]: "it" })).toBe("it"),
  );

  it.each([
    ["PowerShell", "Exit code 127\nno", 127],
    ["Bash", "It said Exit code 1", undefined],
    ["Read", "Exit code 1", undefined],
  ])("of %s that fails with %j has the exit code %s", (tool, error, code) =>
    expect(failureOf(tool, error).exitCode).toBe(code),
  );

  it.each([
    [
      "Bash",
      { command: "# note\nrm x", dangerouslyDisableSandbox: true },
      'Bash {"dangerouslyDisableSandbox":true}:\n# note\nrm x',
    ],
    ["PowerShell", { command: "dir", description: "Harmless" }, "PowerShell: dir"],
    ["apply_patch", { command: "*** Begin" }, "apply_patch: *** Begin"],
    ["Write", { file_path: "a:\nb", content: "" }, 'Write {"file_path":"a:\\nb"}: '],
    [
      "Edit",
      { file_path: "a", old_string: "", new_string: "n", replace_all: true },
      'Edit a {"replace_all":true}:\n@@\n-\n+n',
    ],
    ["Edit", { old_string: "o" }, 'Edit: {"old_string":"o"}'],
    ["Edit", { new_string: "n" }, 'Edit: {"new_string":"n"}'],
    ["NotebookEdit", { cell_id: "c", new_source: "x" }, 'NotebookEdit {"cell_id":"c"}: x'],
    ["mcp__db__run", { command: "select", sql: "drop" }, 'mcp__db__run: {"command":"select","sql":"drop"}'],
    ["mcp__db__ask", { questions: [{}] }, 'mcp__db__ask: {"questions":[{}]}'],
    ["Ping", undefined, "Ping: {}"],
  ])("of %s with %j is put to the owner", (tool, input, text) => expect(questionAbout(tool, input)).toEqual({ text }));

  it("shows any command exactly, and any other argument beside it", () =>
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), fc.jsonValue(), (command, more) => {
        const text = approvalText("Bash", { command, more });
        expect([text.endsWith(command), text.includes(JSON.stringify(more))]).toEqual([true, true]);
      }),
    ));
});

describe("the driver", () => {
  const driven = (lines) => {
    const [written, events] = [[], []];
    const wire = { write: (line) => written.push(line), emit: (more) => events.push(...more) };
    const driver = makeClaudeDriver(wire, { randomUuid: () => "u" });
    for (const { out } of lines) if (out) driver.received(out);
    const question = events.findLast(({ type }) => type === "question");
    return { driver, written, question, answer: (...given) => driver.answer(question.id, ...given) };
  };
  const asks = (tool_name, input) => [
    { out: { type: "control_request", request_id: "r", request: { subtype: "can_use_tool", tool_name, input } } },
  ];

  it.each([
    [
      "claude-question",
      "Which store?\n- SQLite: One file\n- PostgreSQL: A server",
      ["SQLite", "PostgreSQL"],
      "allow",
      'Neither.\nUse "files"',
    ],
    ["claude-elicitation", "forms asks: Where to?\nregion", ["eu", "us"], "allow", "EU"],
    ["claude-denied", "Bash: touch x", undefined, "deny", "no"],
  ])("answers %s as it was recorded", (name, text, options, decision, words) => {
    const { written, question, answer } = driven(upTo(name, "control_request"));
    expect([question.text, question.options, question.kind]).toEqual([text, options, options && "words"]);
    expect(answer(decision, words)).toBe(true);
    expect(written).toEqual([upTo(name, "control_response").at(-1).in]);
  });

  it("gives each of several questions its own answer", () => {
    const { written, answer } = driven(
      asks("AskUserQuestion", { questions: [{ question: "A?" }, { question: "B?" }] }),
    );
    answer("allow", "1. a\n2. b");
    expect(written[0].response.response.updatedInput.answers).toEqual({ "A?": "a", "B?": "b" });
  });

  it("allows nothing that it cannot show", () => {
    const more = JSON.parse(`${"[".repeat(200_000)}${"]".repeat(200_000)}`);
    for (const tool of ["Bash", "Other"]) {
      const { question, answer, written } = driven(asks(tool, { command: "ls", more }));
      expect([question.text, answer("allow").refused, written]).toEqual([
        `${tool}, with arguments that cannot be shown`,
        expect.stringContaining("only be denied"),
        [],
      ]);
    }
  });

  it("is busy while a sub-agent outlives the turn, and interrupts it", () => {
    const { driver, written } = driven(upTo("claude-sub-agent-stopped", '"type":"result"'));
    driver.interrupt();
    expect([driver.busy(), written]).toMatchObject([true, [{ request: { subtype: "interrupt" } }]]);
  });
});

describe("use, where Claude Code gives only its totals", () => {
  const total = (total_cost_usd, inputTokens, own = 10) =>
    result({ total_cost_usd, modelUsage: { m: { inputTokens } }, usage: { input_tokens: own } });
  const useOf = (resumed, ...lines) =>
    lines.flatMap(makeClaudeTranslator(resumed).received).map(({ tokens, cost }) => [tokens, cost]);

  it("is their growth, through a crash's zeroes and a reset", () =>
    expect(
      useOf(false, total(2, 20), total(0, 0, 0), total(5, 50), total(5, 50, 0), total(1, 15), total(3, 0, 0)),
    ).toEqual([
      [20, 2],
      [30, 3],
      [15, 1],
      [0, 2],
    ]));

  it("leaves out what was spent before a resume", () => {
    expect(useOf(true, total(100, 1_000), total(103, 1_030))).toEqual([
      [10, 1],
      [30, 3],
    ]);
    expect(useOf(true, total(0, 0, 0), total(2, 0))).toEqual([[10, 2]]);
  });
});
