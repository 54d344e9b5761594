import { expect, it } from "vitest";
import { replay, upTo } from "./replay.ts";

const midTurn = () => replay("claude", upTo("claude-approval", '"init"')).translator;
const asking = () => {
  const { translator, all } = replay("claude", upTo("claude-approval", "can_use_tool"));
  return { translator, ...all("question")[0] };
};

it("consumes a message sent during a tool call in that turn, and two sent during a reply in one next turn", () => {
  const story = replay("claude-steer").story.join();
  expect(story).toContain("Bash started,accepted MARKmid,Bash ended,consumed MARKmid,turn completed");
  expect(story).toContain(
    "accepted MARKa,accepted MARKb,turn completed,turn_started,consumed MARKa,consumed MARKb,turn completed",
  );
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
  expect(story.join()).toContain("turn completed,sub-agent ended,turn_started");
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
