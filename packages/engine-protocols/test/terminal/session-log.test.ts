/** Hooks together with the session's log. The recordings hold both, of terminals whose owner has hooks too. */
import { readFileSync } from "node:fs";
import {
  blockReasonOn,
  makeTurnTracker,
  readHook,
  readLogLine,
  reasonNotLogged,
} from "@runwarden/engine-protocols/terminal";
import { describe, expect, it } from "vitest";

const brief = ({ type, message, state = type, ending, names, failed, denied, exitCode }) => {
  if (message) return `${state} ${message}`;
  if (ending) return `${ending.status}: ${ending.outcome}`;
  if (names) return `live: ${names}`;
  return failed ? `call ${denied ? "denied" : exitCode}` : [];
};

const replay = (engine) => {
  const tracker = makeTurnTracker(engine);
  const lines = readFileSync(new URL(`${engine}-own-hooks.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const events = [];
  // As in the runner, the log waits between turns.
  const unread = [];
  for (const { hook, log } of lines.map((line) => JSON.parse(line))) {
    if (hook) events.push(...tracker.hear(readHook(JSON.stringify(hook))));
    else unread.push(...[readLogLine(log, 0) ?? []].flat());
    while (unread.length > 0 && ["working", "asking"].includes(tracker.state())) {
      events.push(...tracker.read(unread.shift()));
    }
  }
  return events;
};

it("reads Claude Code's blocked prompts, failed calls, stopped turn, sub-agent, question and errors", () => {
  const events = replay("claude");
  expect(events.flatMap(brief)).toEqual([
    ...["accepted m1", "blocked m1", "failed: A hook blocked the prompt: No secrets in prompts"],
    ...["call denied", "call 3", "completed: done"],
    "failed: A hook stopped the turn. Frozen for release",
    "failed: A hook stopped the turn. Stop says no",
    ...["accepted m2", "accepted m3", "consumed m3", "completed: done"],
    ...["live: Audit", "completed: Started", "live: ", "completed: Real answer"],
    expect.stringMatching(/^interrupted/),
    "cannot-pay: Credit balance is too low",
    expect.stringMatching(/^too-long/),
  ]);
  expect(events.filter(({ type }) => type === "question")).toMatchObject([
    { kind: "words", options: ["SQLite", "PostgreSQL"] },
  ]);
  const between = events.slice(events.findIndex(({ type }) => type === "live_work"));
  // The recording leaves out the summaries of Stop hooks, so the next prompt closes each turn.
  expect(between.slice(1, 5).map(({ type }) => type)).toEqual([
    "operation_ended",
    "activity",
    "turn_ended",
    "turn_started",
  ]);
});

it("reads Codex's blocked prompts, at a turn's start and in its middle", () => {
  const failed = `failed: A hook blocked the prompt: ${reasonNotLogged}`;
  expect(replay("codex").flatMap(brief)).toEqual([
    ...["accepted m1", "blocked m1", failed, "completed: done", "completed: done"],
    ...["accepted m2", "blocked m2", failed],
  ]);
});

const timestamp = "1970-01-01T00:00:05Z";
it.each([
  [
    { type: "user", message: { content: [{ text: "a" }, {}, { text: "b" }] } },
    { type: "read", prompt: "a\nb" },
  ],
  [{ type: "user", message: { content: [{ type: "tool_result", content: "a" }] } }, undefined],
  [{ type: "user", message: { content: "a" }, isSidechain: true }, undefined],
  [{ type: "assistant", message: { content: "a" } }, undefined],
  [
    { operation: "enqueue", content: "a" },
    { type: "queued", prompt: "a" },
  ],
  [{ payload: { role: "user", content: [{ text: "a" }] } }, { type: "read", prompt: "a" }],
  [{ payload: { role: "assistant", content: [{ text: "a" }] } }, undefined],
  [
    { subtype: "stop_hook_summary", hookErrors: ["It crashed"], failedHookErrorIndexes: [0] },
    { type: "stop_hooks_ran", stopped: false },
  ],
  [{ subtype: "stop_hook_summary", hookErrors: ["Look again"], failedHookErrorIndexes: [] }, { type: "sent_back" }],
  [{ subtype: "stop_hook_summary", hookAdditionalContext: ["And this"] }, { type: "sent_back" }],
  [{ subtype: "stop_hook_summary", preventedContinuation: true }, undefined],
  [{ subtype: "compact_boundary" }, { type: "compacted" }],
  [{ type: "compacted" }, { type: "compacted" }],
])("reads the log line %j, unless it is too old", (line, logged) =>
  expect([5_000, 5_001].map((since) => readLogLine({ ...line, timestamp }, since))).toEqual([logged, undefined]),
);

it.each([
  ["You’ve hit your usage limit. Try again at 4:40 AM.", "usage_limit_exceeded", "usage-limit"],
  ["Quota exceeded. Check your plan and billing details.", "usage_limit_exceeded", "cannot-pay"],
  ["Busy", "server_overloaded", "overloaded"],
  ["No", { http_connection_failed: { http_status_code: 401 } }, "signed-out"],
  ['{"error":{"message":"bad"}}', "other", "failed"],
  ["No kind", null, "failed"],
])("reads Codex's logged failure %j", (message, codex_error_info, status) => {
  const payload = { type: "task_complete", turn_id: "t", error: { message, codex_error_info } };
  const failure = { status, outcome: message };
  expect(readLogLine({ payload, timestamp }, 0)).toEqual({ type: "turn_over", turn: "t", failure });
});

it.each([
  [
    ["• Blocked by hook", "  └ Old", "• Blocked by hook", "  └ No secrets", "    in", "    prompts", "  └ Tip"],
    "No secrets in prompts",
  ],
  [["• Blocked by hook", "", "  └ Tip"], undefined],
  [["  └ Tip"], undefined],
])("finds the reason on the screen %j", (rows, why) => expect(blockReasonOn({ rows })).toBe(why));

describe("a session", () => {
  const ours = (id) => `[Runwarden message ${id}] hi`;
  const session = (engine = "claude") => {
    const tracker = makeTurnTracker(engine);
    const events = (name, fields = {}) => tracker.hear({ hook_event_name: name, prompt_id: "t", ...fields });
    const hook = (name, fields = {}) => events(name, fields).flatMap(brief);
    const log = (type, fields = {}) => tracker.read({ type, ...fields }).flatMap(brief);
    const prompt = (id) => hook("UserPromptSubmit", { prompt: ours(id) });
    return { tracker, events, hook, log, prompt };
  };
  /** In a turn, with a log that is being read. */
  const inTurn = (engine?) => {
    const made = session(engine);
    made.hook("UserPromptSubmit", { prompt: "mine " });
    made.log("read", { prompt: "<tag>mine</tag>" });
    return made;
  };

  it("has a message once, from the log, whether that or the hook comes first", () => {
    const { log, prompt, hook } = inTurn();
    expect([prompt("a"), log("read", { prompt: ours("other") }), log("read", { prompt: ours("a") })]).toEqual([
      ["accepted a"],
      [],
      ["consumed a"],
    ]);
    expect([log("read", { prompt: ours("b") }), prompt("b")]).toEqual([[], ["accepted b", "consumed b"]]);
    expect([hook("Stop"), log("stop_hooks_ran"), prompt("other")]).toEqual([[], ["completed: "], ["accepted other"]]);
  });

  it("claims nothing for a mid-turn message that the log does not show, until it is put back or shown", () => {
    const { tracker, log, prompt, hook } = inTurn();
    for (const id of ["a", "b", "c", "c"]) prompt(id);
    expect([log("queued", { prompt: ours("a") }), tracker.unpassed()]).toEqual([[], ["b", "c"]]);
    hook("PostToolBatch");
    expect(["a", "b"].flatMap(tracker.putBack)).toEqual([{ type: "blocked", message: "b", why: reasonNotLogged }]);
    prompt("d");
    expect([hook("Stop"), log("stop_hooks_ran")]).toEqual([["consumed a"], ["completed: "]]);
    expect([tracker.state(), tracker.unpassed()]).toEqual(["idle", []]);
    expect([hook("PostToolBatch"), hook("PreToolUse"), log("read", { prompt: ours("c") })]).toEqual([
      [],
      [],
      ["consumed c"],
    ]);
  });

  it("has failed if a Stop hook stopped it, whether the log or our hook tells first", () => {
    const stopped = { stopped: true, why: "Frozen" };
    const [late, early] = [inTurn(), inTurn()];
    const failed = [[], ["failed: A hook stopped the turn. Frozen"]];
    expect([late.hook("Stop"), late.log("stop_hooks_ran", stopped)]).toEqual(failed);
    expect([early.log("stop_hooks_ran", stopped), early.hook("Stop")]).toEqual(failed);
  });

  it("goes on when a Stop hook sends it back, and can then be interrupted", () => {
    const { tracker, hook, log } = inTurn();
    expect([hook("Stop"), log("sent_back"), tracker.state()]).toEqual([[], [], "working"]);
    expect(["idle", "idle"].flatMap(tracker.reconcile).flatMap(brief)).toEqual([expect.stringMatching(/^interrupted/)]);
  });

  it.each([
    ["the listing", ({ tracker }) => ["idle", "idle"].flatMap(tracker.reconcile).flatMap(brief)],
    ["the next turn", ({ hook }) => hook("PreToolUse", { prompt_id: "next" })],
    ["the session's end", ({ hook }) => hook("SessionEnd")],
  ])("is completed by %s, if the log says nothing after its Stop hook", (_, next) => {
    const made = inTurn();
    made.hook("Stop", { last_assistant_message: "Done" });
    expect(next(made)).toEqual(["completed: Done"]);
  });

  it("has sub-agents from the call that starts one until a Stop hook lists none", () => {
    const { tracker, hook } = inTurn();
    const after = (name, fields = {}) => {
      hook(name, fields);
      return tracker.hasSubAgents();
    };
    const calls = ["Bash", "Agent"].map((tool_name) => after("PreToolUse", { tool_name }));
    const stops = [[{ type: "subagent" }], []].map((background_tasks) => after("Stop", { background_tasks }));
    expect([calls, stops]).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  it("counts a reply's tokens once, though each of its blocks is logged with them", () => {
    const { tracker } = inTurn();
    const used = (id, output_tokens) => {
      const usage = { input_tokens: 10, cache_read_input_tokens: 100, output_tokens };
      const logged = readLogLine({ type: "assistant", message: { id, usage }, timestamp }, 0);
      return tracker.read(logged).map(({ tokens }) => tokens);
    };
    expect([used("a", 1), used("a", 1), used("a", 5), used("b", 5)]).toEqual([[111], [], [4], [115]]);
  });

  it("suspects no message while the log shows none", () => {
    const { tracker, log, prompt } = session();
    prompt("a");
    log("read", { prompt: "something else" });
    prompt("b");
    expect(tracker.unpassed()).toEqual([]);
  });

  it("is blocked or stopped only by a line about its own turn", () => {
    const { log, hook, prompt } = inTurn();
    hook("PreToolUse", { tool_use_id: "sub", agent_id: "x" });
    prompt("a");
    const lines = [log("blocked"), log("turn_over", { turn: "t" }), log("stopped", { call: "sub" })];
    expect([lines.flat(), session().log("compacted")]).toEqual([[], []]);
    hook("PreToolUse", { tool_use_id: "own" });
    log("queued", { prompt: ours("a") });
    expect([log("stopped", { call: "own" }), hook("StopFailure")]).toEqual([
      ["failed: A hook stopped the turn."],
      ["consumed a", "failed: unknown"],
    ]);
  });

  it("of Codex is blocked although its turn's end was read before the hook", () => {
    const { log, prompt } = inTurn("codex");
    log("turn_over", { turn: "earlier" });
    expect([prompt("a"), log("read", { prompt: ours("a") })].flat()).toEqual(["accepted a", "consumed a"]);
    log("turn_over", { turn: "t" });
    expect(prompt("b").slice(0, 2)).toEqual(["accepted b", "blocked b"]);
  });

  it.each([
    ["Quota exceeded. Check your plan", "cannot-pay"],
    ["You hit your spend cap", "cannot-pay"],
    ["Codex ran out of room in the model's context window", "too-long"],
    ["We’re currently experiencing high demand", "overloaded"],
    ["error 14010", "failed"],
  ])("of Codex that fails with %j is %s", (error, status) => {
    const { tracker, hook } = inTurn("codex");
    hook("PostModelRequest", { error });
    expect(["failed", "failed"].flatMap(tracker.reconcile).flatMap(brief)).toEqual([`${status}: ${error}`]);
  });

  describe("of Codex whose turn fails", () => {
    const error = "You’ve hit your usage limit.";
    const failure = { status: "usage-limit", outcome: error };
    const limited = `usage-limit: ${error}`;
    const play = (order) => {
      const { log, hook, prompt, tracker } = inTurn("codex");
      const steps = {
        request: () => hook("PostModelRequest", { error }),
        call: () => hook("PreToolUse", { tool_use_id: "c" }),
        announce: () => prompt("late"),
        logged: () => log("read", { prompt: ours("late") }),
        over: () => log("turn_over", { turn: "t", failure }),
        listing: () => (tracker.hasFailed() ? tracker.reconcile("failed").flatMap(brief) : []),
      };
      const told = order.split(" ").flatMap((step) => steps[step]());
      return [told, tracker.state()];
    };

    it.each([
      ["request", [], "working"],
      ["request over", [limited], "idle"],
      ["over call", [], "working"],
      ["over call request", [limited], "idle"],
      ["over listing listing", [limited], "idle"],
      ["request announce logged over", ["accepted late", "consumed late", limited], "idle"],
      ["request announce over", ["accepted late", "blocked late", limited], "idle"],
      ["request logged over announce", [limited, "accepted late", "consumed late", limited], "idle"],
      ["request over announce", [limited, "accepted late", "blocked late", limited], "idle"],
    ])("ends with its true cause when the order is: %s", (order, told, state) =>
      expect(play(order)).toEqual([told, state]),
    );
  });

  it("of Codex consumes a prompt that joined during the Stop hooks, and was logged before its hook", () => {
    const { log, hook, prompt } = inTurn("codex");
    hook("Stop", { last_assistant_message: "done" });
    log("read", { prompt: ours("a") });
    expect(prompt("a")).toEqual(["completed: done", "accepted a", "consumed a"]);
  });

  it("does not take an earlier turn's line for a prompt that is sent again", () => {
    const { log, hook } = inTurn("codex");
    log("read", { prompt: ours("a") });
    hook("Interrupt");
    expect(hook("UserPromptSubmit", { prompt: ours("a"), prompt_id: "next" })).toEqual(["accepted a"]);
  });

  it("gives a compaction and a call their fingerprints and budgets", () => {
    const { tracker, events } = inTurn();
    expect(tracker.read({ type: "compacted" }).at(-1)).toMatchObject({ label: "compaction" });
    const run = (id) => {
      const call = { tool_name: "Bash", tool_use_id: id, tool_input: { command: "make", timeout: 9, description: id } };
      return [...events("PreToolUse", call), ...events("PostToolUse", { ...call, tool_response: `took ${id}s` })];
    };
    expect(run("1")[0]).toMatchObject({ budgetMs: 9, detail: "make", command: true });
    expect(run("2")[2]).toEqual({ ...run("3")[2], fingerprint: expect.any(String) });
    expect(events("PostToolUse", { tool_use_id: "unseen" })).toEqual([{ type: "activity" }]);
  });

  it.each([
    ["Permission to use Bash has been denied.", ["call denied"]],
    ["The user doesn't want to proceed with this tool use.", ["call denied"]],
    ["ls: Permission was denied", []],
    ["It said PreToolUse:Bash hook", []],
  ])("ends a call that only its batch reports, with %j", (tool_response, how) => {
    const { events } = inTurn();
    events("PreToolUse", { tool_use_id: "a" });
    const ended = events("PostToolBatch", { tool_calls: [{ tool_use_id: "a", tool_name: "Read", tool_response }] });
    expect([ended.flatMap(brief), ended[1].label]).toEqual([how, "Read"]);
  });

  it("puts an MCP server's form as a question in words", () => {
    const form = {
      mcp_server_name: "ops",
      message: "Where?",
      requested_schema: { properties: { at: {} }, required: ["at"] },
    };
    expect(inTurn().events("Elicitation", form)).toMatchObject([{ kind: "words", text: "ops asks: Where?\nat" }]);
    expect(session().events("Elicitation", form)).toEqual([]);
  });

  const withLiveWork = () => {
    const made = session();
    made.hook("PreToolUse", { tool_use_id: "own" });
    const background_tasks = [
      { type: "workflow", description: "Sweep" },
      { type: "shell", command: "vite" },
    ];
    expect(made.events("Stop", { background_tasks })).toMatchObject([
      { names: ["Sweep"] },
      { id: "own" },
      { stillRunning: ["Sweep", "vite"] },
    ]);
    return made;
  };

  it("with live work takes its calls and questions between turns, until the listing says that it is idle", () => {
    const { tracker, events } = withLiveWork();
    const types = (all) =>
      all
        .flat()
        .map(({ type }) => type)
        .join();
    expect(tracker.state()).toBe("background");
    const call = { agent_id: "x", tool_use_id: "a" };
    expect(types([events("PreToolUse", call), events("PermissionRequest", call)])).toBe("operation_started,question");
    expect(types(["idle", "idle"].map(tracker.reconcile))).toBe("live_work,question_settled,operation_ended");
  });

  it("with live work is interrupted by its end", () =>
    expect(withLiveWork().tracker.end("gone").flatMap(brief)).toEqual(["live: ", "interrupted: gone"]));
});
