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
    ]);
    expect(all("said")).toEqual([{ type: "said", text: "Spawned." }]);
    expect(all("turn_ended")[0].stillRunning).toContain("a sub-agent");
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
    expect(all("question")[0].text).toBe("Run /bin/bash -lc 'touch made.txt'");
  });

  it("names the files of an edit, and its denial", () => {
    const { all } = replay("codex-edit-approval");
    expect(all("question")[0].text).toBe("Change /repo/a.txt");
    expect(all("turn_ended")[0].deniedTools).toEqual(["/repo/a.txt"]);
  });

  it("does not call a command running that was never approved", () => {
    const lines = [...upTo("codex-approval", "requestApproval"), transcript("codex-approval").at(-1)];
    expect(replay("codex", lines).all("turn_ended")[0].stillRunning).toEqual([]);
  });
});
