import { expect, it } from "vitest";
import { makeAcpTranslator, readResumeToken } from "../src/acp/translator.ts";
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
  expect(all("question")[0].text).toBe("Allow touch made.txt");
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
  [{ result: { stopReason: "end_turn" } }, "completed", ["consumed"]],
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
  const compaction = (status) => update({ sessionUpdate: "compaction_update", compactionId: "c", status }).at(-1).type;
  expect([compaction("in_progress"), compaction("completed")]).toEqual(["operation_started", "operation_ended"]);
});

it("reports opencode's wait for a limit once, and no other retry as one", () => {
  const { translator } = midTurn();
  const limit = { type: "retry", message: "Rate limit reached", next: 5000 };
  expect(translator.status({ type: "retry", message: "Connection reset", next: 1000 })).toEqual([]);
  expect(translator.status(limit).at(-1)).toEqual({ type: "limit_wait", resetsAt: 5000 });
  expect(translator.status(limit)).toEqual([]);
});
