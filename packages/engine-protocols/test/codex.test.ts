import { describe, expect, it } from "vitest";
import { replay, transcript, upTo } from "./replay.ts";

const midTurn = () => {
  const { translator, events } = replay("codex", upTo("codex-approval", '"item/completed"'));
  const at = { threadId: events.find(({ token }) => token).token, turnId: translator.turn() };
  return {
    translator,
    at,
    notify: (method, params) => translator.received({ method, params: { ...at, ...params } }),
    end: (status, error?) =>
      translator.received({ method: "turn/completed", params: { ...at, turn: { id: at.turnId, status, error } } }),
    steer: () => translator.sent({ id: 9, method: "turn/start", params: { clientUserMessageId: "aside" } }),
    accept: () => translator.received({ id: 9, result: { turn: { id: at.turnId } } }),
  };
};
const dropped = { type: "receipt", message: "aside", state: "dropped" };

describe("receipts", () => {
  it("tells accepted from consumed, and drops an interrupted steer before the turn ends", () => {
    const { story } = replay("codex-steer");
    expect(story.slice(3, 10)).toEqual([
      "shell started",
      "accepted steer-1",
      "accepted start-2",
      "shell ended",
      "consumed steer-1",
      "consumed start-2",
      "turn completed",
    ]);
    expect(story.join()).toContain("accepted steer-2,dropped steer-2,turn interrupted");
  });

  it("drops a steer that a failed turn never took", () => {
    const { steer, accept, end } = midTurn();
    steer();
    accept();
    expect(end("failed")).toMatchObject([dropped, { type: "turn_ended" }]);
  });

  it("keeps a message that raced the turn's end until its reply says which turn has it", () => {
    const { steer, accept, end } = midTurn();
    steer();
    expect(end("interrupted")).not.toContainEqual(dropped);
    expect(accept()).toContainEqual(dropped);
  });

  it("claims no drop once a line that could have been the receipt was lost", () => {
    const { translator, steer, accept, end } = midTurn();
    steer();
    accept();
    translator.lineLost();
    expect(end("interrupted")).not.toContainEqual(dropped);
  });

  it("does not take a request of Codex's for the reply to ours with the same id", () => {
    const { translator, steer, accept } = midTurn();
    steer();
    expect(translator.received({ id: 9, method: "item/fileChange/requestApproval" })).toMatchObject([
      { type: "question" },
    ]);
    expect(accept()).toEqual([{ type: "receipt", message: "aside", state: "accepted" }]);
  });
});

describe("endings", () => {
  it.each([
    [
      "codex-usage-limit",
      { status: "usage-limit", outcome: expect.stringContaining("limit"), resetsAt: 1798201436000 },
    ],
    ["codex-429-plain", { status: "usage-limit", outcome: expect.stringContaining("429") }],
    ["codex-signed-out", { status: "signed-out", outcome: expect.stringContaining("401") }],
    ["codex-hang-short", { status: "failed", outcome: expect.stringContaining("idle timeout") }],
  ])("reads %s, and counts no notice in it as activity", (name, ending) => {
    const { endings, all } = replay(name, upTo(name, "turn/completed"));
    expect(endings).toEqual([ending]);
    expect(all("activity")).toEqual([]);
  });

  it("takes a missing key for a sign-in failure", () => {
    const [{ ending }] = midTurn().end("failed", { message: "Missing environment variable: `KEY`." });
    expect(ending.status).toBe("signed-out");
  });

  it("waits for the later of two exhausted windows, and for none that has room", () => {
    const resetAfter = (secondaryUse) => {
      const { notify, end } = midTurn();
      const secondary = { usedPercent: secondaryUse, resetsAt: 9 };
      notify("account/rateLimits/updated", { rateLimits: { primary: { usedPercent: 100, resetsAt: 5 }, secondary } });
      notify("account/rateLimits/updated", { rateLimits: { primary: null } });
      return end("failed", { codexErrorInfo: "usageLimitExceeded" })[0].ending.resetsAt;
    };
    expect([resetAfter(100), resetAfter(40)]).toEqual([9000, 5000]);
  });

  it("names a command that outlives its turn, and counts its later output as no turn's activity", () => {
    const { events } = replay("codex-tool-outlives-turn");
    expect(events.slice(-3)).toMatchObject([
      { type: "turn_ended", stillRunning: ["/bin/bash -lc 'sleep 40; echo woke'"] },
      { type: "operation_ended" },
      { type: "activity", fingerprint: expect.any(String) },
    ]);
    const { notify } = midTurn();
    expect(notify("item/commandExecution/outputDelta", { turnId: "earlier" })).toEqual([]);
    expect(notify("item/commandExecution/outputDelta", {})).toEqual([{ type: "activity" }]);
  });
});

describe("work", () => {
  it("counts tokens once, though a resume repeats the thread's total", () => {
    expect(
      replay("codex-steer")
        .all("usage")
        .map(({ tokens }) => tokens),
    ).toEqual([15, 15, 15, 15, 15, 15]);
  });

  it("shows compaction and MCP calls as operations", () => {
    expect(replay("codex-compaction").story.join()).toContain("compaction started,compaction ended");
    expect(replay("codex-mcp").story.join()).toContain("fleet.ping started,fleet.ping ended");
  });

  it("shows a sub-agent as an operation, whose turn and words are not the agent's but whose tokens are", () => {
    const { story, all, tokens } = replay("codex-sub-agent");
    expect(story.filter((line) => /turn|sub-agent/.test(line))).toEqual([
      "turn_started",
      "sub-agent started",
      "turn completed",
      "sub-agent ended",
      "turn_started",
      "turn completed",
    ]);
    expect(all("said")).toEqual([{ type: "said", text: "Spawned." }]);
    expect(all("live_work").map(({ names }) => names.length)).toEqual([1, 0]);
    expect(tokens).toBe(4 * 115);
  });

  it("gives one fingerprint to one command and result, whatever its id and duration", () => {
    const { notify } = midTurn();
    const run = (id, aggregatedOutput) => {
      const item = { type: "commandExecution", id, command: "make", durationMs: id.length, aggregatedOutput };
      notify("item/started", { item });
      return notify("item/completed", { item })[1].fingerprint;
    };
    expect(run("a", "failed")).toBe(run("bb", "failed"));
    expect(run("c", "failed")).not.toBe(run("d", "passed"));
  });
});

describe("approvals", () => {
  it("asks once and settles once", () => {
    const { story, all } = replay("codex-approval");
    expect(story.slice(3)).toEqual(["shell started", "question", "question_settled", "shell ended", "turn completed"]);
    expect(all("question")[0].text).toBe("Run in /repo by /bin/bash -lc:\ntouch made.txt");
  });

  it("shows the diff of an edit, and its denial", () => {
    const { all } = replay("codex-edit-approval");
    expect(all("question")[0].text).toBe("Change files:\n--- /dev/null\n+++ /repo/a.txt\n+hi");
    expect(all("turn_ended")[0].deniedTools).toEqual(["edit: /repo/a.txt"]);
  });

  it("does not call a command running that was never approved", () => {
    const lines = [...upTo("codex-approval", "requestApproval"), transcript("codex-approval").at(-1)];
    expect(replay("codex", lines).all("turn_ended")[0].stillRunning).toEqual([]);
  });
});

describe("an item", () => {
  const fingerprint = { type: "activity", fingerprint: expect.any(String), label: expect.any(String) };
  const run = (item) => {
    const { notify } = midTurn();
    return ["item/started", "item/completed"].flatMap((method) => notify(method, { item: { id: "i", ...item } }));
  };

  it.each([
    [{ type: "commandExecution" }, "shell", ["command", "cwd", "exitCode", "aggregatedOutput"]],
    [{ type: "fileChange" }, "edit", ["changes", "status"]],
    [{ type: "mcpToolCall", server: "ops", tool: "ping" }, "ops.ping", ["arguments", "status", "result", "error"]],
    [{ type: "dynamicToolCall", tool: "ping" }, "ping", ["contentItems"]],
    [{ type: "dynamicToolCall" }, "tool", ["arguments"]],
    [{ type: "webSearch" }, "web search", ["query", "action"]],
  ])("%j is an operation whose fingerprint follows its action and result", (item, name, evidence) => {
    const events = run(item);
    expect(events).toMatchObject([
      { type: "operation_started", id: "i", name },
      { type: "operation_ended", id: "i", name },
      fingerprint,
    ]);
    for (const field of evidence) expect(run({ ...item, [field]: "other" })[2]).not.toEqual(events[2]);
  });

  it.each([
    [{ type: "collabAgentToolCall", tool: "wait" }, "sub-agent wait", undefined],
    [{ type: "imageGeneration" }, "image generation", undefined],
    [{ type: "sleep", durationMs: 9_000 }, "sleep", 9_000],
  ])("%j is an operation that is never taken for a loop", (item, name, budgetMs) => {
    expect(run(item)).toEqual([
      { type: "operation_started", id: "i", name, budgetMs },
      { type: "operation_ended", id: "i", name },
      ...(name === "sleep" ? [{ type: "activity", fingerprint: "wait 1", label: "sleep" }] : []),
    ]);
  });

  it.each([
    [{ type: "reasoning", text: "hm" }, [{ type: "activity" }, { type: "activity" }]],
    [{ type: "agentMessage", text: "Hi" }, [{ type: "activity" }, { type: "activity" }, { type: "said", text: "Hi" }]],
    [{ type: "hookPrompt" }, []],
    [{ type: "userMessage", clientId: "unknown" }, [{ type: "resumable", token: midTurn().at.threadId }]],
  ])("%j is no operation", (item, events) => expect(run(item)).toEqual(events));

  it("names each file of a declined edit", () => {
    const { notify, end } = midTurn();
    const changes = [{ path: "a" }, {}, { path: "b" }];
    notify("item/completed", { item: { id: "i", type: "fileChange", status: "declined", changes } });
    expect(end("completed").at(-1).deniedTools).toEqual(["edit: a, b"]);
  });

  it("ends with its turn, unless it is a command", () => {
    const { notify, end } = midTurn();
    notify("item/started", { item: { id: "i", type: "webSearch" } });
    notify("item/started", { item: { id: "j", type: "commandExecution" } });
    expect(end("interrupted")).toEqual([
      { type: "operation_ended", id: "i", name: "web search" },
      { type: "turn_ended", ending: { status: "interrupted", outcome: "" }, deniedTools: [], stillRunning: ["shell"] },
    ]);
  });
});

describe("a turn", () => {
  it.each([
    [undefined, { status: "failed", outcome: "Codex gave no reason for the failure." }],
    [
      { message: "slow down", codexErrorInfo: "rateLimitExceeded" },
      { status: "usage-limit", outcome: "slow down" },
    ],
    [
      { message: "who?", codexErrorInfo: "unauthorized" },
      { status: "signed-out", outcome: "who?" },
    ],
  ])("that fails with %j ends as %j", (error, ending) =>
    expect(midTurn().end("failed", error)[0].ending).toEqual(ending),
  );

  it.each([
    ["item/agentMessage/delta", true],
    ["item/mcpToolCall/progress", true],
    ["turn/plan/updated", true],
    ["other/item/delta", false],
    ["item/delta/other", false],
  ])("counts %s as activity: %s", (method, counts) => {
    const { notify } = midTurn();
    notify("turn/started", { threadId: "sub", turn: { id: "its" } });
    const events = counts ? [{ type: "activity" }] : [];
    expect([notify(method, {}), notify(method, { threadId: "sub", turnId: "its" })]).toEqual([events, events]);
  });

  it("is not ended by another turn's end, and is begun by its own if the start was lost", () => {
    const { notify, translator, end } = midTurn();
    expect(notify("turn/completed", { turn: { id: "earlier", status: "completed" } })).toEqual([]);
    expect(translator.busy()).toBe(true);
    end("completed");
    expect([translator.busy(), translator.turn()]).toEqual([false, undefined]);
    expect(end("completed")).toEqual([
      { type: "turn_started" },
      { type: "turn_ended", ending: { status: "completed", outcome: "" }, deniedTools: [], stillRunning: [] },
    ]);
  });

  it("settles its own thread's questions at its end, and names no sub-agent that is over", () => {
    const { translator, notify, at, end } = midTurn();
    const ask = (id, threadId) => translator.received({ id, method: "execCommandApproval", params: { threadId } });
    notify("turn/started", { threadId: "sub", turn: { id: "its" } });
    for (const [id, threadId] of [
      [1, at.threadId],
      [2, "sub"],
      [3, at.threadId],
    ])
      ask(id, threadId);
    expect(notify("item/completed", { threadId: "sub", item: { id: "i", type: "userMessage" } })).toEqual([]);
    expect(notify("serverRequest/resolved", { requestId: 3 })).toEqual([{ type: "question_settled", id: "3" }]);
    expect(notify("turn/completed", { threadId: "sub" })).toMatchObject([
      { id: "2" },
      { type: "operation_ended" },
      { names: [] },
    ]);
    expect(end("completed")).toMatchObject([{ type: "question_settled", id: "1" }, { stillRunning: [] }]);
  });

  it("that completed drops no message, and waits for none", () => {
    const { translator, steer, accept, end } = midTurn();
    steer();
    accept();
    expect([end("completed").length, translator.busy()]).toEqual([1, false]);
  });

  it("drops no message that a later turn has, and accepts none on another request's reply", () => {
    const { translator, steer, end } = midTurn();
    steer();
    expect(translator.received({ id: 8, result: { turn: { id: "next" } } })).toEqual([]);
    translator.received({ id: 9, result: { turn: { id: "next" } } });
    expect([end("interrupted").length, translator.busy()]).toEqual([1, true]);
  });

  it.each(["thread/start", "thread/resume"])(
    "belongs to the thread of the last %s, though a sub-agent's comes first",
    (method) => {
      const { translator } = replay("codex", [
        { in: { id: 1, method } },
        { out: { id: 1, result: { thread: { id: "ours" } } } },
        { in: { id: 2, method: "thread/read", params: { clientUserMessageId: "none" } } },
        { in: { id: 3, method: "turn/start" } },
      ]);
      expect(translator.busy()).toBe(false);
      translator.received({ id: 2, result: { thread: { id: "sub" } } });
      const start = (threadId) =>
        translator.received({ method: "turn/started", params: { threadId, turn: { id: "u" } } })[0].type;
      expect([start("sub"), start("ours")]).toEqual(["live_work", "turn_started"]);
    },
  );
});

it("calls no command denied that ran", () => {
  expect(replay("codex-approval").all("turn_ended")[0].deniedTools).toEqual([]);
});

it("counts nothing when a notice repeats the total within a turn", () => {
  const { notify } = midTurn();
  const usage = (totalTokens) =>
    notify("thread/tokenUsage/updated", { tokenUsage: { total: { totalTokens }, last: { totalTokens: 5 } } });
  expect([105, 105, 125].map(usage)).toEqual([[{ type: "usage", tokens: 5 }], [], [{ type: "usage", tokens: 20 }]]);
});

describe("a failure", () => {
  it("is read from each refusal of the vendor's", () => {
    expect(replay("codex-failures").endings.map(({ status }) => status)).toEqual([
      ...Array(5).fill("cannot-pay"),
      "overloaded",
      "overloaded",
      "too-long",
      "cannot-pay",
      "cannot-pay",
      "completed",
    ]);
  });

  it("is read from its sentence alone, as codex exec gives it", () => {
    const lines = transcript("codex-failures").map((line) =>
      JSON.parse(JSON.stringify(line).replace("codexErrorInfo", "x")),
    );
    expect(replay("codex", lines).endings).toEqual(replay("codex-failures").endings);
  });

  const http = (httpStatusCode) => ({ responseStreamDisconnected: { httpStatusCode } });
  it.each([
    ["too-long", ["contextWindowExceeded"]],
    [
      "cannot-pay",
      ["apiKeySpendLimitExceeded", "projectSpendLimitExceeded", "organizationSpendLimitExceeded", http(402)],
    ],
    [
      "overloaded",
      ["serverOverloaded", "internalServerError", "flexUnavailable", "policyCapacityUnavailable", http(502)],
    ],
    ["signed-out", [http(401)]],
    [
      "failed",
      [
        "sessionBudgetExceeded",
        "modelNotFound",
        "inferenceHookDenied",
        "cyberPolicy",
        "bioPolicy",
        "misalignmentPolicyViolation",
        "tooManyDenials",
        "badRequest",
        "threadRollbackFailed",
        "sandboxError",
        "other",
        "new",
        http(400),
      ],
    ],
  ])("is %s for %j", (status, kinds) => {
    for (const codexErrorInfo of kinds)
      expect(midTurn().end("failed", { codexErrorInfo })[0].ending.status).toBe(status);
  });

  it("is what a status that is not known means", () => expect(midTurn().end("paused")[0].ending.status).toBe("failed"));
});

describe("live work", () => {
  const course = (name) =>
    replay(name).events.flatMap(({ type, names, ending }) => {
      if (type === "live_work") return `live ${names}`;
      return type === "turn_ended" ? `${ending.status}: ${ending.outcome}` : [];
    });

  it("holds a goal from before its first turn ends until it is met", () => {
    expect(course("codex-goal")).toEqual([
      "live goal: Port the parser",
      "completed: I set a goal.",
      "completed: Half way.",
      "live ",
      "completed: The parser is ported.",
    ]);
  });

  it("fails a goal that Codex gives up, and keeps its words", () => {
    expect(replay("codex-goal-blocked").all("turn_ended").at(-1)).toMatchObject({
      ending: { status: "failed", outcome: "Codex gave up its goal as blocked. I am stuck." },
      reply: "I am stuck.",
    });
  });

  it("holds no goal after an interrupt, until a turn starts again", () => {
    expect(course("codex-goal-cancel").slice(2)).toEqual(["live ", "interrupted: "]);
    const { translator } = replay("codex", upTo("codex-goal-cancel", '"interrupted"'));
    const started = translator.received({ method: "turn/started", params: { threadId: "id1", turn: { id: "next" } } });
    expect(started.at(-1)).toEqual({ type: "live_work", names: ["goal: Port the parser"] });
  });

  it("takes a sub-agent's goal for none, and a spent budget for a failure", () => {
    const { notify, end } = midTurn();
    expect(notify("thread/goal/updated", { threadId: "sub", goal: { status: "active" } })).toEqual([]);
    notify("thread/goal/updated", { goal: { status: "budgetLimited" } });
    expect(end("completed").at(-1).ending).toEqual({
      status: "failed",
      outcome: "Codex used up its goal's token budget.",
    });
  });

  it("gives the answer of a sub-agent that ends after its parent", () => {
    expect(course("codex-late-sub-agent")).toEqual([
      "live sub-agent /root/reviewer",
      "completed: I started a reviewer.",
      "live ",
      "completed: From the sub-agent /root/reviewer:\nDo not merge.",
    ]);
  });

  it("lets no sub-agent's success undo its parent's failure", () => {
    const { notify, end } = midTurn();
    notify("turn/started", { threadId: "sub", turn: { id: "its" } });
    end("failed");
    expect(notify("turn/completed", { threadId: "sub", turn: { status: "completed" } })).toEqual([
      { type: "operation_ended", id: "sub", name: "sub-agent" },
      { type: "live_work", names: [] },
    ]);
  });

  const activity = (kind) => ({ item: { id: "i", type: "subAgentActivity", kind, agentThreadId: "sub" } });
  const spawn = (status) => ({
    item: { id: "i", type: "collabAgentToolCall", tool: "spawnAgent", status, receiverThreadIds: ["sub"] },
  });
  it.each([
    ["item/completed", activity("completed")],
    ["item/completed", activity("interrupted")],
    ["thread/closed", { threadId: "sub" }],
  ])("holds a sub-agent from its spawn until %s %j, and not again", (method, params) => {
    const { notify } = midTurn();
    const lines = [
      ["item/completed", spawn("failed")],
      ["item/completed", spawn("completed")],
      ["item/completed", activity("interacted")],
      [method, params],
      ["item/completed", activity("started")],
    ];
    const names = lines.map((line) => notify(...line).find(({ type }) => type === "live_work")?.names);
    expect(names).toEqual([undefined, ["sub-agent"], undefined, [], undefined]);
  });
});

describe("a hook", () => {
  const hook = (eventName, status?) => ({
    run: { id: "h", eventName, status, entries: [{ kind: "context", text: "aside" }] },
  });

  it("that blocks a prompt fails its message and its turn", () => {
    const { all, endings, translator } = replay("codex-blocked-prompt");
    expect(all("blocked")).toEqual([{ type: "blocked", message: "m1", why: "no secrets here" }]);
    expect([all("receipt").at(-1).state, translator.busy()]).toEqual(["accepted", false]);
    expect(endings).toEqual([{ status: "failed", outcome: "A hook stopped the turn: no secrets here" }]);
  });

  it("blocks one message, though a second hook blocks it too", () => {
    const { notify, steer, translator } = midTurn();
    steer();
    translator.sent({ id: 10, method: "turn/start", params: { clientUserMessageId: "later" } });
    notify("hook/started", hook("userPromptSubmit"));
    const ends = ["completed", "failed", "stopped", "blocked"].map((status) =>
      notify("hook/completed", hook("userPromptSubmit", status)),
    );
    expect(ends).toEqual([[], [], [{ type: "blocked", message: "aside", why: "it gave no reason" }], []]);
  });

  it("that blocks a call has denied it", () => {
    const { all } = replay("codex-blocked-tool");
    expect([...all("operation_started"), ...all("operation_ended")]).toMatchObject([
      { detail: "not that" },
      { denied: true },
    ]);
  });

  it.each([
    ...["sessionStart", "preModelRequest", "postModelRequest", "preCompact", "postCompact"].map((name) => [
      name,
      false,
      "failed",
    ]),
    ["preCompact", true, "completed"],
    ["postToolUse", false, "completed"],
    ["stop", false, "completed"],
  ])("that stops at %s, with words after it (%s), leaves the turn %s", (name, speaks, status) => {
    const { notify, end } = midTurn();
    notify("hook/completed", hook(name, "stopped"));
    if (speaks) notify("item/completed", { item: { id: "m", type: "agentMessage", text: "Done." } });
    expect(end("completed")[0].ending.status).toBe(status);
  });
});

describe("an answer", () => {
  const say = (text, phase?) => ({ type: "agentMessage", text, phase });
  const tool = { type: "webSearch" };
  it.each([
    [[say("Looking."), tool, say("Verdict.")], "Verdict."],
    [[say("Verdict."), tool], "Verdict."],
    [[say("Verdict."), { type: "userMessage" }, say("OK, noted.")], "Verdict.\n\nOK, noted."],
    [[say("Verdict."), { type: "hookPrompt" }, say("Checked.")], "Verdict.\n\nChecked."],
    [[say("Looking."), tool, { type: "userMessage" }, say("Verdict.")], "Verdict."],
    [[say("One.", "partial_answer"), say("Two.", "final_answer"), say("Aside.", "commentary")], "One.\n\nTwo."],
    [[{ ...say("See a?b=1.", "final_answer"), delivery: "async" }, say("Done?")], "See a?b=1.\n\nDone?"],
  ])("of %j is %j", (items, outcome) => {
    const { notify, end } = midTurn();
    for (const item of items)
      for (const method of ["item/started", "item/completed"]) notify(method, { item: { id: "i", ...item } });
    expect(end("completed").at(-1).ending.outcome).toBe(outcome);
  });

  it("leaves out the questions that Codex asks while it works on", () => {
    const { all, endings } = replay("codex-async-question");
    const asked = { type: "question", kind: "words", outlastsTurn: true };
    expect(all("question")).toEqual([
      { ...asked, id: "call_4", text: "Which database?", options: ["SQLite", "PostgreSQL"] },
      { ...asked, id: "call_5", text: "May I drop the old table?" },
    ]);
    expect([all("question_settled"), endings[0].outcome]).toEqual([[], "Waiting."]);
  });
});

it("asks in words, with the options, a question that Codex calls not blocking but waits for", () => {
  expect(replay("codex-question").all("question")).toEqual([
    {
      type: "question",
      id: "0",
      kind: "words",
      text: "Which database?\n- SQLite: One file\n- PostgreSQL: A server",
      options: ["SQLite", "PostgreSQL"],
    },
  ]);
});

it("records what a command was and how it ended, in code mode too", () => {
  const { all } = replay("codex-code-mode");
  expect([...all("session"), ...all("operation_started"), ...all("operation_ended")]).toMatchObject([
    { id: "id1" },
    { detail: "/bin/bash -lc 'echo hi; exit 3'", command: true },
    { failed: true, exitCode: 3 },
  ]);
  expect(replay("codex-edit-approval").all("operation_ended")).toMatchObject([{ denied: true }]);
});

it.each([
  [String.raw`bash -c "echo \"\$x\" \\"' $y'\!z`, ` by bash -c:\necho "$x" \\ $y!z`],
  ["/bin/zsh -lc 'a\nb'", " by /bin/zsh -lc:\na\nb"],
  ["sh -c 'a' b", ":\nsh -c 'a' b"],
  ['sh -c "$(a)"', ':\nsh -c "$(a)"'],
  ["ssh -c 'a'", ":\nssh -c 'a'"],
])("shows %s without its quoting only if it is one script", (command, text) => {
  const request = { id: 1, method: "item/commandExecution/requestApproval", params: { command } };
  expect(midTurn().translator.received(request)[0].text).toBe(`Run${text}`);
});

it("fingerprints a goal's turn that only speaks, so that a goal which gets nowhere is a loop", () => {
  const { notify, at, end } = midTurn();
  notify("thread/goal/updated", { goal: { status: "active" } });
  const turn = (item) => {
    notify("turn/started", { turn: { id: at.turnId } });
    for (const method of ["item/started", "item/completed"]) notify(method, { item: { id: "i", ...item } });
    return end("completed")[0].fingerprint;
  };
  const [first, again, other] = ["Stuck.", "Stuck.", "Step two."].map((text) => turn({ type: "agentMessage", text }));
  expect([first === again, first === other, turn({ type: "webSearch" })]).toEqual([true, false, undefined]);
});
