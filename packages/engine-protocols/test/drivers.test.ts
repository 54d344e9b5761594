import {
  answerStopHook,
  claudeArguments,
  makeClaudeDriver,
  makeCodexDriver,
} from "@runwarden/engine-protocols/driving";
import { describe, expect, it } from "vitest";

/** Lets every promise that can settle do so. */
const settled = () => new Promise((resolve) => setImmediate(resolve));

const wired = (make, options) => {
  const [written, events] = [[], []];
  const driver = make({ write: (line) => written.push(line), emit: (more) => events.push(...more) }, options);
  return { driver, written, events };
};

/** How a promise has settled by now. */
const stateOf = (promise) =>
  Promise.race([
    promise.then(
      (value) => ({ value }),
      ({ message }) => ({ message }),
    ),
    settled(),
  ]);

const needsWords = { refused: expect.stringContaining("answer it with text") };

describe("Codex", () => {
  const settings = { cwd: "/repo" };
  const start = (options = {}) => {
    const session = wired(makeCodexDriver, { settings, ...options });
    const reply = async (line) => {
      session.driver.received({ id: session.written.findLast(({ method, id }) => method && id).id, ...line });
      await settled();
    };
    return { ...session, reply, greeting: session.driver.greet().catch(({ message }) => message) };
  };
  const opened = async (options?) => {
    const session = start(options);
    await session.reply({ result: {} });
    await session.reply({ result: { thread: { id: "t" } } });
    const notify = (method, params) => session.driver.received({ method, params: { threadId: "t", ...params } });
    return { ...session, notify, greeted: session.written.splice(0) };
  };
  const inTurn = async () => {
    const session = await opened();
    session.notify("turn/started", { turn: { id: "u" } });
    const end = () => {
      session.notify("turn/completed", { turn: { id: "u", status: "completed" } });
      return session.events.at(-1);
    };
    return { ...session, end };
  };

  it("greets, and starts a thread with the owner's settings and the agent's tools", async () => {
    const server = {
      url: "http://hub/mcp",
      bearer_token_env_var: "RUNWARDEN_MCP_TOKEN",
      default_tools_approval_mode: "approve",
      tools: { read_result: { output_token_limit: 25_000 } },
    };
    expect((await opened({ toolsUrl: "http://hub/mcp" })).greeted).toEqual([
      { id: 1, method: "initialize", params: { clientInfo: { name: "runwarden", version: "1" } } },
      { method: "initialized" },
      {
        id: 2,
        method: "thread/start",
        params: { cwd: "/repo", config: { mcp_optional_startup_grace_ms: 10_000, "mcp_servers.runwarden": server } },
      },
    ]);
    expect((await opened()).greeted[2].params).toEqual(settings);
  });

  it.each([
    [{ message: "too old" }, "Codex refused initialize: too old"],
    [{}, "Codex refused initialize: no reason given"],
  ])("says why it was refused with %j", async (error, message) => {
    const { reply, greeting } = start();
    await reply({ error });
    expect(await stateOf(greeting)).toEqual({ value: message });
  });

  it.each([
    [{}, undefined],
    ...["sandbox", "approvalPolicy", "approvalsReviewer", "activePermissionProfile"].map((key) => [
      { [key]: "looser" },
      expect.stringContaining("permission settings have changed"),
    ]),
  ])("resumes a thread only with a new one's permissions: %j", async (kept, value) => {
    const { reply, greeting, written } = start({ resume: "old" });
    for (const result of [{}, { thread: { id: "sample" } }, {}, { thread: { id: "old" }, ...kept }])
      await reply({ result });
    expect(await stateOf(greeting)).toEqual({ value });
    expect(written.slice(2)).toEqual([
      { id: 2, method: "thread/start", params: { ...settings, ephemeral: true } },
      { id: 3, method: "thread/unsubscribe", params: { threadId: "sample" } },
      { id: 4, method: "thread/resume", params: { ...settings, threadId: "old", excludeTurns: true } },
    ]);
  });

  it.each([
    [{ result: { turn: { id: "u" } } }, { result: "accepted" }, true],
    [{ error: { message: "no" } }, { result: "refused", why: "no" }, false],
    [{ error: { message: "later", data: { activeTurnNotSteerable: {} } } }, { result: "held", why: "later" }, false],
  ])("reads the reply %j to a message", async (line, value, busy) => {
    const { driver, written, reply } = await opened();
    const sending = driver.send({ id: "m", text: "go" });
    const params = { threadId: "t", input: [{ type: "text", text: "go" }], clientUserMessageId: "m" };
    expect(written).toEqual([{ id: 3, method: "turn/start", params }]);
    await reply(line);
    expect([await stateOf(sending), driver.busy(), written.length]).toEqual([{ value }, busy, 1]);
  });

  it("leaves a message in doubt when the write itself fails", async () => {
    const write = () => {
      throw new Error("broken pipe");
    };
    const driver = makeCodexDriver({ write, emit: () => {} }, { settings });
    expect(await stateOf(driver.send({ id: "m", text: "go" }))).toEqual({ message: "broken pipe" });
  });

  it("refuses a request that it cannot serve, and does not take it for the reply with that id", async () => {
    const { driver, written, notify } = await opened();
    const sending = driver.send({ id: "m", text: "go" });
    notify("thread/status/changed", {});
    driver.received({ id: 99, result: {} });
    driver.received({ id: 3, method: "attestation/generate" });
    expect(written.slice(1)).toEqual([
      { id: 3, error: { code: -32601, message: "Runwarden does not handle this request." } },
    ]);
    expect(await stateOf(sending)).toBeUndefined();
  });

  it("holds an interrupt until the turn has started, sends it once, and forgets one that has no turn", async () => {
    const { driver, written, notify, reply } = await opened();
    driver.interrupt();
    notify("turn/started", { turn: { id: "own" } });
    notify("turn/completed", { turn: { id: "own", status: "completed" } });
    void driver.send({ id: "m", text: "go" });
    driver.interrupt();
    await reply({ result: { turn: { id: "u" } } });
    expect(written).toHaveLength(1);
    notify("turn/started", { turn: { id: "u" } });
    await reply({ error: { message: "already over" } });
    expect(written.slice(1)).toEqual([{ id: 4, method: "turn/interrupt", params: { threadId: "t", turnId: "u" } }]);
    driver.interrupt();
    expect(written).toHaveLength(3);
  });

  const decisions = [{ decision: "accept" }, { decision: "decline" }];
  const legacy = [{ decision: "approved" }, { decision: { denied: { rejection: "The owner denied this request." } } }];
  const declined = { action: "decline", content: null, _meta: null };
  const network = { network: { enabled: true } };
  it.each([
    [
      "item/commandExecution/requestApproval",
      { command: "curl", cwd: "/a", networkApprovalContext: { host: "a.test" }, reason: "for\ndocs" },
      "Run in /a with access to a.test (for docs):\ncurl",
      ...decisions,
    ],
    [
      "item/commandExecution/requestApproval",
      { networkApprovalContext: { host: "a.test" } },
      "Connect to:\na.test",
      ...decisions,
    ],
    [
      "item/commandExecution/requestApproval",
      { command: "ls", additionalPermissions: network },
      'Run with {"network":{"enabled":true}}:\nls',
      ...decisions,
    ],
    [
      "item/commandExecution/requestApproval",
      { kind: "writeStdin", command: "psql" },
      "Type into a command:\npsql",
      ...decisions,
    ],
    [
      "item/permissions/requestApproval",
      { permissions: { ...network, fileSystem: null } },
      'Grant for this turn:\n{"network":{"enabled":true}}',
      { permissions: network, scope: "turn" },
      { permissions: {}, scope: "turn" },
    ],
    [
      "mcpServer/elicitation/request",
      { serverName: "ops", message: "Deploy?", _meta: { tool_params: { to: "prod" } } },
      'ops asks: Deploy? {"to":"prod"}',
      { action: "accept", content: {}, _meta: null },
      declined,
    ],
    [
      "mcpServer/elicitation/request",
      { mode: "url", url: "https://a.test" },
      "An MCP server asks: https://a.test",
      { action: "accept", content: null, _meta: null },
      declined,
    ],
    ["execCommandApproval", { command: ["rm", "it's x"] }, "Run:\nrm 'it'\\''s x'", ...legacy],
    [
      "applyPatchApproval",
      {
        fileChanges: { a: { type: "delete", content: "1\n2\n" }, b: { unified_diff: "@@", move_path: "c" } },
        grantRoot: "/etc",
      },
      "Change files and write under /etc from now on:\n--- a\n+++ /dev/null\n-1\n-2\n--- b\n+++ c\n@@",
      ...legacy,
    ],
  ])("puts %s %j to a person, and answers in its own shape", async (method, params, text, allow, deny) => {
    const answer = async (decision) => {
      const { driver, written, events, end } = await inTurn();
      driver.received({ id: 0, method, params });
      const taken = driver.answer("0", decision);
      expect(events.slice(2)).toEqual([
        { type: "question", id: "0", text },
        { type: "question_settled", id: "0" },
      ]);
      return [taken, written, driver.answer("0", decision), end().deniedTools];
    };
    expect(await answer("allow")).toEqual([true, [{ id: 0, result: allow }], false, []]);
    expect(await answer("deny")).toEqual([true, [{ id: 0, result: deny }], false, [text]]);
  });

  it.each([
    ["item/commandExecution/requestApproval", {}],
    ["item/fileChange/requestApproval", { itemId: "lost" }],
    ["mcpServer/elicitation/request", { mode: "openai/userVerification" }],
  ])("can only deny %s %j", async (method, params) => {
    const { driver } = await inTurn();
    driver.received({ id: 0, method, params });
    expect([driver.answer("0", "allow"), driver.answer("0", "deny")]).toEqual([
      { refused: expect.stringContaining("only be denied") },
      true,
    ]);
  });

  it.each([
    [
      "item/tool/requestUserInput",
      {
        questions: [
          { id: "a", question: "Which?" },
          { id: "b", question: "When?" },
        ],
      },
      "1. This\n2. Now",
      { answers: { a: { answers: ["This"] }, b: { answers: ["Now"] } } },
      { answers: {} },
    ],
    [
      "mcpServer/elicitation/request",
      { requestedSchema: { properties: { port: { type: "integer" } } } },
      "80",
      { action: "accept", content: { port: 80 }, _meta: null },
      declined,
    ],
  ])(
    "answers %s in words, and counts no refusal of it as a denied tool",
    async (method, params, words, result, deny) => {
      const { driver, written, end } = await inTurn();
      for (const id of [0, 1]) driver.received({ id, method, params });
      expect([driver.answer("0", "allow"), driver.answer("0", "allow", words), driver.answer("1", "deny")]).toEqual([
        needsWords,
        true,
        true,
      ]);
      expect([written, end().deniedTools]).toEqual([
        [
          { id: 0, result },
          { id: 1, result: deny },
        ],
        [],
      ]);
    },
  );

  it.each([
    [undefined, "active", ["thread/goal/clear t"]],
    [undefined, "complete", []],
    ["recovery", "active", []],
  ])("stops every turn for %s, late ones too, and with a goal that is %s writes %j", async (purpose, status, first) => {
    const { driver, written, notify, end } = await inTurn();
    notify("thread/goal/updated", { goal: { status } });
    notify("turn/started", { threadId: "sub", turn: { id: "its" } });
    end();
    driver.interrupt(purpose);
    notify("turn/started", { turn: { id: "own" } });
    void driver.send({ id: "m", text: "go on" });
    notify("turn/started", { turn: { id: "wanted" } });
    expect(written.map(({ method, params }) => `${method} ${params.threadId}`)).toEqual([
      ...first,
      "turn/interrupt sub",
      "turn/interrupt t",
      "turn/start t",
    ]);
  });

  it.each([
    ["commandExecution", "allow", undefined, ["make"]],
    ["commandExecution", "deny", undefined, []],
    ["commandExecution", "deny", "writeStdin", ["make"]],
    ["fileChange", "allow", undefined, []],
  ])("knows whether a %s is left running after %s (%s)", async (type, decision, kind, stillRunning) => {
    const { driver, notify, end } = await inTurn();
    notify("item/started", { item: { id: "i", type, command: "make" } });
    driver.received({ id: 0, method: `item/${type}/requestApproval`, params: { itemId: "i", kind } });
    driver.answer("0", decision);
    expect(end()).toMatchObject({ stillRunning, deniedTools: [] });
  });
});

describe("Claude Code", () => {
  const start = (checkClaims?) => {
    let uuids = 0;
    return wired(makeClaudeDriver, { randomUuid: () => `u${++uuids}`, checkClaims });
  };
  const request = (request, request_id = "r") => ({ type: "control_request", request_id, request });
  const success = (response) => ({
    type: "control_response",
    response: { subtype: "success", request_id: "r", response },
  });
  const unhandled = {
    type: "control_response",
    response: { subtype: "error", request_id: "r", error: "Runwarden does not handle this request." },
  };
  const claim = { quote: "I filed it", correction: "but nothing was filed." };
  const correction = {
    decision: "block",
    reason:
      "Runwarden's records contradict your reply.\n- You wrote “I filed it” but nothing was filed.\n" +
      "Correct your reply. If you meant something else, say what.",
  };

  it("is started on the protocol, with the token by name only", () => {
    const protocol =
      "--print --verbose --input-format stream-json --output-format stream-json --include-partial-messages --permission-prompt-tool stdio";
    expect(claudeArguments(undefined, undefined).join(" ")).toBe(protocol);
    const headers = { Authorization: `Bearer \${RUNWARDEN_MCP_TOKEN}` };
    const servers = JSON.stringify({ mcpServers: { runwarden: { type: "http", url: "http://hub", headers } } });
    expect(claudeArguments("old", "http://hub").join(" ")).toBe(
      `${protocol} --mcp-config ${servers} --allowedTools mcp__runwarden --resume=old`,
    );
  });

  it("is ready when its greeting is answered, and says why if a result comes first", async () => {
    const [ready, failing] = [start(), start()];
    const greeting = ready.driver.greet();
    expect(ready.written).toEqual([request({ subtype: "initialize" }, "u1")]);
    ready.driver.received({ type: "control_response", response: { request_id: "other" } });
    expect(await stateOf(greeting)).toBeUndefined();
    ready.driver.received({ type: "control_response", response: { request_id: "u1" } });
    expect(await stateOf(greeting)).toEqual({ value: undefined });

    const refused = failing.driver.greet();
    failing.driver.received({ type: "result", errors: ["No conversation found"] });
    expect(await stateOf(refused)).toEqual({ message: "Claude Code did not start: No conversation found" });
  });

  it.each([
    ["see a/b!", "see a/b!"],
    ["/clear", "Message:\n/clear"],
    ["\n !rm x", "Message:\n\n !rm x"],
  ])("sends %j as text, and interrupts its turn once that has started", async (text, content) => {
    const { driver, written, events } = start();
    expect(await driver.send({ id: "m", text })).toEqual({ result: "sent" });
    driver.interrupt();
    expect(written).toEqual([
      { type: "user", uuid: "u1", message: { role: "user", content }, parent_tool_use_id: null },
    ]);
    driver.received({ type: "command_lifecycle", command_uuid: "u1", state: "started" });
    expect(events).toEqual([{ type: "turn_started" }]);
    expect(written.slice(1)).toEqual([request({ subtype: "interrupt", cancel_queued: true }, "u2")]);
  });

  const input = { command: "make" };
  it.each([
    ["Bash", "allow", { behavior: "allow", updatedInput: input }],
    ["Bash", "deny", { behavior: "deny", message: "The owner denied this request." }],
    ["AskUserQuestion", "deny", { behavior: "deny", message: "The owner denied this request." }],
  ])("answers %s with %s once, and adopts no suggested rule", (tool_name, decision, response) => {
    const { driver, written, events } = start();
    driver.received(request({ subtype: "can_use_tool", tool_name, input, permission_suggestions: [{}] }));
    expect([driver.answer("r", decision), driver.answer("r", decision)]).toEqual([true, false]);
    expect([written, events.at(-1)]).toEqual([[success(response)], { type: "question_settled", id: "r" }]);
  });

  it("refuses an allow for a question in words, and leaves it open", () => {
    const { driver, written, events } = start();
    driver.received(
      request({
        subtype: "can_use_tool",
        tool_name: "AskUserQuestion",
        input: { questions: [{ question: "Which?" }] },
      }),
    );
    expect([driver.answer("r", "allow"), written]).toEqual([needsWords, []]);
    expect(events).toEqual([{ type: "question", id: "r", kind: "words", text: "Which?" }]);
  });

  it("refuses any other request at once, and nothing that is no request", () => {
    for (const [{ driver, written }, callback_id] of [
      [start(), "runwarden-stop"],
      [start(async () => {}), "another"],
    ]) {
      driver.received({ type: "control_cancel_request", request_id: "r" });
      driver.received({ type: "control_request" });
      driver.received(request({ subtype: "hook_callback", callback_id }));
      expect(written).toEqual([unhandled]);
    }
  });

  it.each([
    [async (text) => ({ claims: text === "I filed it" ? [claim] : [] }), correction],
    [async () => ({ claims: [] }), {}],
    [() => Promise.reject(new Error("the hub is away")), {}],
  ])("answers its Stop hook by the hub's records (%#)", async (checkClaims, answer) => {
    const { driver, written } = start(checkClaims);
    void driver.greet();
    const [callback_id] = written[0].request.hooks.Stop[0].hookCallbackIds;
    driver.received(request({ callback_id, input: { last_assistant_message: "I filed it" } }));
    await settled();
    expect(written.slice(1)).toEqual([success(answer)]);
  });

  it("checks no reply that follows a block or has no text, and shows ten corrections at most", async () => {
    const check = async () => ({ claims: Array(12).fill(claim) });
    expect(await answerStopHook({ stop_hook_active: true, last_assistant_message: "x" }, check)).toEqual({});
    expect(await answerStopHook(null, check)).toEqual({});
    expect((await answerStopHook({ last_assistant_message: "x" }, check)).reason.match(/You wrote/g)).toHaveLength(10);
  });
});
