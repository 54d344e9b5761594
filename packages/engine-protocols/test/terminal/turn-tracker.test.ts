import { readFileSync } from "node:fs";
import { makeTurnTracker, readHook } from "@runwarden/engine-protocols/terminal";
import { describe, expect, it } from "vitest";

const brief = (event) =>
  [event.type, event.ending?.status, event.message, event.state, event.tokens].filter(Boolean).join(" ");

const replay = (engine, count) => {
  const tracker = makeTurnTracker(engine);
  const lines = readFileSync(new URL(`${engine}-hooks.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  return lines.slice(0, count).flatMap((line) => tracker.hear(readHook(line)));
};

const session = (engine = "claude") => {
  const tracker = makeTurnTracker(engine);
  return {
    tracker,
    hook: (name, fields = {}) =>
      tracker.hear({ hook_event_name: name, session_id: "s", prompt_id: "t1", ...fields }).map(brief),
    listed: (state) => tracker.reconcile(state).map(brief),
  };
};
const ours = { prompt: "<pasted_content>[Runwarden message m:1] hi</pasted_content>" };
const tool = (id) => ({ tool_name: "Bash", tool_use_id: id, tool_input: { command: `run ${id}` } });

describe("recorded hooks", () => {
  it("reads a Codex turn with an approval", () => {
    expect(replay("codex", 10).map(brief).join(", ")).toBe(
      "turn_started, usage 15, activity, operation_started, question, question_settled, operation_ended, activity, " +
        "usage 15, activity, said, turn_ended completed",
    );
  });

  it("reads Claude Code's prompt, question and rate limit", () => {
    const events = replay("claude", 14);
    expect(events[0]).toEqual({ type: "turn_started", prompt: "@@SH touch a.txt@@" });
    expect(events[2]).toMatchObject({ type: "question", text: 'Bash {"timeout":300000}: touch a.txt' });
    expect(events.flatMap((event) => event.ending?.status ?? [])).toEqual([
      "completed",
      "completed",
      "interrupted",
      "usage-limit",
      "usage-limit",
    ]);
  });

  it.each(["", "[]", "{", '{"hook_event_name":"Stop"}'])("takes %j for no hook", (payload) => {
    expect(readHook(payload)).toBeUndefined();
  });
});

describe("receipts", () => {
  it("counts a message that starts a turn, or that Codex reports mid-turn, as consumed once the model is asked", () => {
    const [claude, codex] = [session(), session("codex")];
    expect(claude.hook("UserPromptSubmit", ours)).toEqual(["turn_started", "receipt m:1 accepted"]);
    expect(claude.hook("PreToolUse")).toEqual(["receipt m:1 consumed"]);
    codex.hook("UserPromptSubmit");
    expect(codex.hook("UserPromptSubmit", ours)).toEqual(["receipt m:1 accepted"]);
    expect(codex.hook("PostModelRequest")).toEqual(["receipt m:1 consumed"]);
  });

  it("keeps Claude Code's mid-turn message accepted until the model answers the request that carried it", () => {
    const { hook } = session();
    hook("PreToolUse", tool("a"));
    expect(hook("UserPromptSubmit", ours)).toEqual(["receipt m:1 accepted"]);
    const sameBatch = [hook("PostToolUse", tool("a")), hook("PreToolUse", tool("b")), hook("PostToolBatch")];
    expect(sameBatch.flat()).not.toContain("receipt m:1 consumed");
    expect(hook("Stop")).toEqual(["receipt m:1 consumed", "operation_ended", "turn_ended completed"]);
  });

  it("gives a message that was queued during the last reply to the next turn", () => {
    const { hook } = session();
    hook("UserPromptSubmit");
    hook("UserPromptSubmit", ours);
    expect(hook("Stop")).toEqual(["turn_ended completed", "turn_started"]);
    expect(hook("Stop", { prompt_id: "t2" })).toEqual(["receipt m:1 consumed", "turn_ended completed"]);
  });

  it("claims nothing for a queued message when the person pressed Esc and typed another prompt", () => {
    const { hook } = session();
    hook("UserPromptSubmit");
    hook("UserPromptSubmit", ours);
    expect(hook("UserPromptSubmit", { prompt_id: "t2" })).toEqual(["turn_ended interrupted", "turn_started"]);
    expect(hook("Stop", { prompt_id: "t2" })).toEqual(["turn_ended completed"]);
  });
});

describe("the listing", () => {
  it("ends a turn only when it says idle twice with no hook between", () => {
    const { hook, listed } = session();
    hook("UserPromptSubmit");
    expect(listed("idle")).toEqual([]);
    hook("PostToolBatch");
    expect([listed("idle"), listed("idle")]).toEqual([[], ["turn_ended interrupted"]]);
  });

  it("settles an approval that was granted, and opens one whose hook was missed", () => {
    const { hook, listed } = session();
    hook("PermissionRequest", tool("a"));
    expect(["working", "working", "asking", "asking", "asking"].flatMap(listed)).toEqual([
      "question_settled",
      "question",
    ]);
  });

  it("finds a turn that began before the runner did, but invents none later", () => {
    const { hook, listed } = session();
    expect(["asking", "asking"].flatMap(listed)).toEqual(["turn_started", "question"]);
    hook("Stop");
    expect(["working", "working"].flatMap(listed)).toEqual([]);
  });

  it("does not overrule a usage limit", () => {
    const { hook, listed } = session();
    expect(hook("StopFailure", { error: "rate_limit" })).toEqual(["turn_started", "turn_ended usage-limit"]);
    expect(["idle", "idle"].flatMap(listed)).toEqual([]);
  });

  it.each([
    ["You’ve hit your usage limit.", ["turn_ended usage-limit"], []],
    ["unexpected status 401 Unauthorized", [], ["turn_ended signed-out"]],
    ["stream disconnected", [], ["turn_ended failed"]],
  ])("ends a Codex turn that failed with %j", (error, atOnce, later) => {
    const { hook, listed } = session("codex");
    hook("UserPromptSubmit");
    expect(hook("PostModelRequest", { status: "failed", error })).toEqual(atOnce);
    expect(["failed", "failed"].flatMap(listed)).toEqual(later);
  });
});

it("ends the wait for a usage limit when the session closes, and nothing else twice", () => {
  const { hook, tracker } = session();
  hook("StopFailure", { error: "rate_limit" });
  expect([hook("SessionEnd"), tracker.end("gone")]).toEqual([["turn_ended interrupted"], []]);
});

it("keeps a question open while another tool call ends", () => {
  const { hook, tracker } = session();
  for (const id of ["a", "b"]) hook("PreToolUse", tool(id));
  hook("PermissionRequest", { ...tool("b"), tool_use_id: undefined });
  hook("PostToolUse", tool("a"));
  expect(tracker.state()).toBe("asking");
});

it("opens no turn for a background sub-agent's tools, or for a hook that it does not know", () => {
  const { hook } = session();
  expect([hook("PreToolUse", { ...tool("a"), agent_id: "x" }), hook("constructor"), hook("New")].flat()).toEqual([]);
});

describe("what a hook carries", () => {
  const eventsOf = (engine, ...hooks) => {
    const tracker = makeTurnTracker(engine);
    tracker.hear({ hook_event_name: "UserPromptSubmit", prompt_id: "t1" });
    return hooks.flatMap(([hook_event_name, fields]) => tracker.hear({ hook_event_name, ...fields }));
  };
  const ended = (status, outcome, more = {}) => ({ type: "turn_ended", ending: { status, outcome }, ...more });
  const interrupted = ended("interrupted", "The turn was interrupted at the terminal.");
  const tasks = [{ command: "make" }, { file_path: "a.txt" }, { description: "review" }, { id: 1 }];

  it.each([
    ["Stop", { last_assistant_message: "Hi" }, [{ type: "said", text: "Hi" }, ended("completed", "Hi")]],
    [
      "Stop",
      { background_tasks: tasks },
      [ended("completed", "", { stillRunning: ["make", "a.txt", "review", '{"id":1}'] })],
    ],
    ["StopFailure", {}, [ended("failed", "unknown")]],
    [
      "StopFailure",
      { error: "authentication_failed", last_assistant_message: "Log in" },
      [ended("signed-out", "Log in")],
    ],
    ...["no rate_limit", "rate_limit_x", "no authentication_failed", "authentication_failed_x"].map((error) => [
      "StopFailure",
      { error },
      [ended("failed", error)],
    ]),
    ["Interrupt", {}, [interrupted]],
    ["Interrupt", { agent_id: "x" }, []],
    ["Interrupt", { turn_id: "t0" }, []],
    ["Notification", { notification_type: "idle_prompt" }, [interrupted]],
    ["Notification", { notification_type: "permission_prompt" }, []],
    ["SessionEnd", {}, [ended("interrupted", "The session was closed before the work was done.")]],
    ["UserPromptSubmit", { ...ours, agent_id: "x" }, []],
    ["UserPromptSubmit", { prompt_id: "t2" }, [interrupted, { type: "turn_started", prompt: "" }]],
    ["PreToolUse", { prompt_id: "t2" }, [interrupted, { type: "turn_started" }]],
    [
      "PreToolUse",
      { tool_use_id: "a", agent_id: "x", prompt_id: "t2" },
      [{ type: "operation_started", id: "a", name: "tool" }],
    ],
    ["PermissionRequest", { agent_id: "x", prompt_id: "t2" }, [{ type: "question", id: "t1:1", text: "tool: {}" }]],
    [
      "PostModelRequest",
      { status: "completed", agent_id: "x", token_usage: { total_tokens: 3 } },
      [{ type: "usage", tokens: 3 }],
    ],
    ["PostModelRequest", { status: "completed", turn_id: "t0" }, []],
  ])("reads %s %j", (name, fields, events) => expect(eventsOf("claude", [name, fields])).toEqual(events));

  it("ends a call once, by its end or its turn's, with a fingerprint of its input and result", () => {
    const open = ["a", "b"].map((id) => ["PreToolUse", tool(id)]);
    const run = (fields) =>
      eventsOf("claude", ...open, ["PostToolUseFailure", { ...tool("a"), ...fields }], ["Interrupt"]).slice(2);
    expect(run({})).toEqual([
      { type: "operation_ended", id: "a", name: "Bash", failed: true },
      { type: "activity", fingerprint: expect.any(String), label: "run a" },
      { type: "operation_ended", id: "b", name: "Bash" },
      interrupted,
    ]);
    const results = [{}, {}, { error: "no" }, { tool_response: "yes" }, { tool_input: "other" }];
    expect(new Set(results.map((fields) => run(fields)[1].fingerprint)).size).toBe(4);
  });

  it("starts the next turn with all the prompts that were queued", () => {
    const queued = ["a", "b"].map((prompt) => ["UserPromptSubmit", { prompt }]);
    expect(eventsOf("claude", ...queued, ["Stop"]).at(-1)).toEqual({ type: "turn_started", prompt: "a\nb" });
  });
});

it("takes a tool call for the model's answer to a carried message, and no sub-agent's batch for the carrier", () => {
  const { hook } = session();
  hook("UserPromptSubmit");
  hook("UserPromptSubmit", ours);
  expect([hook("PostToolBatch", { agent_id: "x" }), hook("PreToolUse")].flat()).toEqual([]);
  expect([hook("PostToolBatch"), hook("PreToolUse")].flat()).toEqual(["receipt m:1 consumed"]);
});

it.each([
  ["its call's end", tool("a"), ["PostToolUse", tool("a")]],
  ["any call's end, if its own is not known", tool("b"), ["PostToolUse", tool("a")]],
  ["the batch's end", tool("a"), ["PostToolBatch"]],
  ["the turn's end", tool("a"), ["Interrupt"]],
])("settles a question at %s", (_, asked, [name, fields]) => {
  const { hook, tracker } = session();
  hook("PreToolUse", tool("a"));
  hook("PermissionRequest", asked);
  expect([hook(name, fields)[0], tracker.state()]).toEqual([
    "question_settled",
    name === "Interrupt" ? "idle" : "working",
  ]);
});

it("learns the id of a turn that the listing found, and words what the listing alone shows", () => {
  const { tracker, hook } = session();
  const twice = (listed) => [listed, listed].flatMap(tracker.reconcile);
  expect([twice("idle"), twice("working")]).toEqual([[], [{ type: "turn_started" }]]);
  expect(twice("asking")).toEqual([{ type: "question", id: "terminal:1", text: "A dialog is open at the terminal." }]);
  hook("UserPromptSubmit");
  expect(hook("Interrupt", { prompt_id: "t0" })).toEqual([]);
  expect(twice("failed").at(-1).ending).toEqual({ status: "failed", outcome: "The turn failed." });
  expect([twice("asking"), hook("PostToolUse"), hook("PostModelRequest", { status: "completed" })].flat()).toEqual([]);
  expect(hook("PermissionRequest", { agent_id: "x" })).toEqual(["turn_started", "question"]);
});

it("ends a wait for a sign-in when the session is gone, and no turn that never began", () => {
  const { tracker, hook } = session();
  expect(tracker.end("gone")).toEqual([]);
  hook("StopFailure", { error: "authentication_failed" });
  expect(tracker.end("gone")).toEqual([{ type: "turn_ended", ending: { status: "interrupted", outcome: "gone" } }]);
});
