import { readFileSync } from "node:fs";
import { makeReplay, sessionKindOf } from "@runwarden/session-replay";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const t = (minutes) => Date.UTC(2026, 0, 31, 10) + minutes * 60_000;
const at = (minutes) => (minutes === null ? {} : { timestamp: new Date(t(minutes)).toISOString() });
const textOf = (lines) => lines.map((line) => JSON.stringify(line)).join("\n");
const thrice = (make) => [1, 2, 3].flatMap(make);

const turnsIn = (text, policy) => {
  const replay = makeReplay(policy);
  return [...replay.feed(text), ...replay.end()];
};
const minute = (time) => (time === null ? "?" : Math.round((time - t(0)) / 60_000));
const said = (lines, policy) =>
  turnsIn(textOf(lines), policy)
    .map(({ startedAt, endedAt, findings }) =>
      [`${minute(startedAt)}-${minute(endedAt)}`, ...findings.map((each) => `${each.kind} at ${minute(each.at)}`)].join(
        " ",
      ),
    )
    .join(", ");

const user = (when, content, more) => ({ type: "user", message: { content }, ...at(when), ...more });
const assistant = (when, block, more) => ({ type: "assistant", message: { content: [block], ...more }, ...at(when) });
const prompt = (when, permissionMode = "default") => user(when, "Fix it", { permissionMode });
const unasked = (when) => prompt(when, "bypassPermissions");
const reply = (when, more) => assistant(when, { type: "text", text: "Done." }, more);
const call = (when, id, name = "Bash", input = { command: "npm test" }) =>
  assistant(when, { type: "tool_use", id: `${id}`, name, input });
const result = (when, id, content = "1 failed") => user(when, [{ type: "tool_result", tool_use_id: `${id}`, content }]);
const loop = (timed) => thrice((n) => [call(timed ? n : null, n), result(timed ? n + 0.1 : null, n)]);

describe("a session log of Claude Code", () => {
  const subAgentWorks = (when) => ({ type: "progress", data: { type: "agent_progress" }, ...at(when) });

  it.each([
    ["a night between turns", [prompt(0), reply(1), prompt(600), reply(602)], "0-1, 600-602"],
    ["a silent model", [prompt(0), reply(1), call(30, 1)], "0-30 stalled at 16"],
    ["a hang that a person ends", [prompt(0), user(20, "[Request interrupted by user]")], "0-20 stalled at 15"],
    ["a long call that may have been asking", [prompt(0), call(1, 1), result(90, 1)], "0-90 unknown at 36"],
    ["a long call that cannot have been", [unasked(0), call(1, 1), result(90, 1)], "0-90 stalled at 36"],
    ["a long question", [unasked(0), call(1, 1, "AskUserQuestion", {}), result(90, 1), reply(91)], "0-91"],
    ["a sub-agent that is logged elsewhere", [unasked(0), call(1, 1, "Task", {}), result(90, 1)], "0-90 unknown at 36"],
    [
      "a sub-agent at work",
      [unasked(0), call(1, 1, "Task", {}), ...[30, 40, 50].map(subAgentWorks), result(60, 1)],
      "0-60",
    ],
    ["a sub-agent that outlives the turn", [prompt(0), reply(1), subAgentWorks(50)], "0-1"],
    [
      "a kill and a resume",
      [unasked(0), call(1, 1), reply(900, { model: "<synthetic>" }), prompt(901), reply(902)],
      "0-1, 901-902",
    ],
    [
      "a turn that starts by itself",
      [prompt(0), reply(1, { id: "a", stop_reason: "end_turn" }), reply(50, { id: "b" })],
      "0-1, 50-50",
    ],
    [
      "a local command",
      [prompt(0), reply(1), user(50, "<command-name>/cost"), user(50, "<local-command-stdout>")],
      "0-1",
    ],
    ["a loop", [prompt(0), ...loop(true), reply(4)], "0-4 repeating at 3"],
    ["a loop with no times", [prompt(null), ...loop(false)], "?-? repeating at ?"],
    ["one command in three turns", thrice((n) => [prompt(n), call(n, n), result(n, n)]), "1-1, 2-2, 3-3"],
  ])("with %s", (_, lines, expected) => expect(said(lines)).toBe(expected));

  const session = [prompt(0), ...loop(true), reply(30), prompt(40), reply(41)];
  const expected = "0-30 repeating at 3 stalled at 18, 40-41";

  it("reads the same in any order of its lines", async () => {
    const shuffled = fc.shuffledSubarray(session, { minLength: session.length });
    await fc.assert(fc.property(shuffled, (lines) => said(lines) === expected));
  });

  it("reads the same in pieces, with unknown lines and a last one that is cut off", () => {
    const text = `warning: not JSON\r\n${textOf([{ type: "new-kind" }, ...session]).replaceAll("\n", "\r\n\n")}\n{"type":"us`;
    const replay = makeReplay();
    expect([...text.match(/.{1,7}/gs).flatMap(replay.feed), ...replay.end()]).toEqual(turnsIn(textOf(session)));
  });

  it("counts a damaged line, unless it is the last", () => {
    const lostIn = (text) => {
      const replay = makeReplay();
      for (const character of text) replay.feed(character);
      replay.end();
      return replay.lostLines();
    };
    const [whole, cut] = [textOf(session), '{"type":"us'];
    expect([whole, `${whole}\n${cut}`, `${whole}\n${cut}\n${whole}`].map(lostIn)).toEqual([0, 0, 1]);
  });

  it("keeps two long logs apart that were joined, the newer first", () => {
    const turns = (from) =>
      Array.from({ length: 50 }, (_, n) => [prompt(from + 2 * n), reply(from + 2 * n + 1)]).flat();
    expect(said([...turns(5_000), ...turns(0)])).toBe(`${said(turns(5_000))}, ${said(turns(0))}`);
  });

  it("is judged by the owner's policy, and by the default beside it", () => {
    const [turn] = turnsIn(textOf(session), { repeatLimit: 10, quietAfterMs: 3_600_000 });
    expect(turn).toMatchObject({ findings: [], byDefault: ["repeating", "stalled"] });
    expect(turn.longestSilence).toEqual({ from: t(3.1), ms: t(30) - t(3.1), during: "waiting for the model" });
  });
});

describe("a rollout of Codex", () => {
  const entry = (type) => (when, payload) => ({ type, payload, ...at(when) });
  const [event, item] = [entry("event_msg"), entry("response_item")];
  const starts = (when, approval_policy = "never") => [
    event(when, { type: "task_started" }),
    entry("turn_context")(when, { approval_policy }),
  ];
  const ran = (from, to, name = "exec_command", input = { cmd: "npm test" }) => [
    item(from, { type: "function_call", call_id: `${from}`, name, arguments: JSON.stringify(input) }),
    item(to, { type: "function_call_output", call_id: `${from}`, output: "1 failed" }),
  ];
  const message = (when, role) => item(when, { type: "message", role });

  it.each([
    [
      "a night between turns",
      [...starts(0), event(1, { type: "task_complete" }), ...starts(600), ...ran(601, 602)],
      "0-1, 600-602",
    ],
    ["a hang that a person ends", [...starts(0), event(20, { type: "turn_aborted" })], "0-20 stalled at 15"],
    ["a long call that may have been asking", [...starts(0, "on-request"), ...ran(1, 90)], "0-90 unknown at 36"],
    ["a long call that cannot have been", [...starts(0), ...ran(1, 90)], "0-90 stalled at 36"],
    ["a long question", [...starts(0), ...ran(1, 90, "request_user_input", {})], "0-90"],
    ["a loop", [...starts(0), ...thrice((n) => ran(n, n))], "0-3 repeating at 3"],
    [
      "no record of turns",
      [message(0, "user"), message(1, "assistant"), message(600, "user"), message(601, "assistant")],
      "0-1, 600-601",
    ],
  ])("with %s", (_, lines, expected) => expect(said(lines)).toBe(expected));
});

describe("saved output", () => {
  const exec = (item) => [
    { type: "thread.started", thread_id: "a" },
    { type: "turn.started" },
    ...thrice((n) => ({ type: "item.completed", item: { id: `item_${n}`, status: "completed", ...item } })),
    { type: "turn.completed" },
  ];

  it("of codex exec shows a repeated command, and takes no three edits of one file for a loop", () => {
    expect(
      said(exec({ type: "command_execution", command: "npm test", aggregated_output: "1 failed", exit_code: 1 })),
    ).toBe("?-? repeating at ?");
    expect(said(exec({ type: "file_change", changes: [{ path: "a.ts", kind: "update" }] }))).toBe("?-?");
  });

  it("of stream-json counts no time from before a turn's first timestamp", () => {
    const turn = (...lines) => [{ type: "system", subtype: "init" }, ...lines, { type: "result", subtype: "success" }];
    expect(said([...turn(reply(0)), ...turn(reply(600), reply(620))])).toBe("0-0, 600-620 stalled at 615");
  });

  it("that Claude Code really printed has its turn, and nothing to comment on", () => {
    const recorded = readFileSync(
      new URL("../../engine-protocols/test/transcripts/claude-approval.jsonl", import.meta.url),
      "utf8",
    );
    const lines = recorded
      .trim()
      .split("\n")
      .flatMap((line) => JSON.parse(line).out ?? []);
    expect(turnsIn(textOf(lines))).toMatchObject([{ turn: 1, findings: [] }]);
  });
});

it("takes no export of runs for a session", () => {
  expect(sessionKindOf(textOf([{ id: "r", status: "running", type: "user" }]))).toBeUndefined();
  expect(sessionKindOf(textOf([prompt(0)]))).toBe("a session log of Claude Code");
});
