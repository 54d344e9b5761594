import { describe, expect, it } from "vitest";
import { endingsKept, openEndings } from "../src/spool/endings.ts";
import { openRecords } from "../src/spool/records.ts";
import { makeMemorySpool } from "../src/spool/spool.ts";
import { receipt, scriptedEngine, stage, turnEnded, working } from "./stage.ts";

/** The hub comes back with only its first `seq` reports. */
const restoreTo = async (s, seq) => {
  s.hub.acked = seq;
  s.hub.stored.length = seq;
  await s.hangUp();
  await s.advance(200);
};

/** A hub ignores what it hears about a run that it has not yet given to the runner. */
const restoreWithWorkWaiting = async (s) => {
  await restoreTo(s, 0);
  s.hub.stored.length = 0;
};

const outOfOrder = (s) => s.hub.stored.filter(({ type }) => type.startsWith("out of order"));

describe("a hub whose database was restored", () => {
  it("hears at once of the endings that it lost, and not again of those that it has", async () => {
    const s = await working();
    await s.engine.emit(turnEnded());
    await s.start("r2");
    const backup = s.hub.acked;
    await s.engine.emit(receipt("r2-go"), turnEnded("failed", { outcome: "tests fail" }));
    await restoreTo(s, backup);
    expect(s.hub.stored.slice(backup)).toMatchObject([
      { run: "r2", type: "evidence" },
      { run: "r2", event: { type: "ended", status: "failed", outcome: "tests fail" } },
    ]);
  });

  it.each([
    ["start", (s) => s.start()],
    ["lookup", (s) => s.lookup("r1-go")],
  ])("is told the receipt and the true ending when it repeats a %s, and nothing runs twice", async (_, repeat) => {
    const s = await working();
    await s.engine.emit(turnEnded("completed", { outcome: "fixed" }));
    await s.stop();
    await s.boot();
    await restoreWithWorkWaiting(s);
    expect((await repeat(s)).outcome).toBe("done");
    expect(s.hub.stored).toMatchObject([
      { message: "r1-go", state: "consumed" },
      { run: "r1", type: "reply", turn: 1, text: "fixed" },
      { run: "r1", type: "evidence" },
      { run: "r1", event: { type: "ended", status: "completed", outcome: "fixed" } },
    ]);
    expect(s.engine.sent).toHaveLength(1);
  });

  it("is told again that a message was doubted", async () => {
    const s = await working();
    await s.deliver("m1");
    await s.engine.emit({ type: "closed", why: "exit 1" });
    await restoreWithWorkWaiting(s);
    await s.lookup("m1");
    expect([s.receipts("m1"), s.facts().status]).toEqual([["doubted"], "failed"]);
  });

  it("is told that a run is open, and of exactly the questions that still are", async () => {
    const s = await working();
    await s.engine.emit({ type: "question", id: "old", text: "May I?" });
    const backup = s.hub.acked;
    await s.engine.emit({ type: "question_settled", id: "old" }, { type: "question", id: "new", text: "And this?" });
    await restoreTo(s, backup);
    const asking = { status: "running", waitingReason: "human", waitingIds: ["new"], waitingDetail: "And this?" };
    expect(s.facts()).toMatchObject(asking);
    await restoreWithWorkWaiting(s);
    await s.lookup("r1-go");
    expect(s.facts()).toMatchObject({ ...asking, streams: true, instruction: 1 });
  });

  it("is told an open run's parent, session and replies, and that a message was blocked", async () => {
    const s = await working();
    await s.engine.emit(turnEnded(), { type: "turn_started" }, { type: "session", id: "abc" });
    const [{ run }] = s.reports("opened");
    await s.deliver("m1", { run });
    await s.engine.emit(
      { type: "blocked", message: "m1", why: "no" },
      { type: "live_work", names: ["goal"] },
      turnEnded(),
    );
    await restoreWithWorkWaiting(s);
    await s.lookup("m1");
    expect(["opened", "session", "reply", "receipt"].map((type) => s.reports(type)[0])).toMatchObject([
      { run, parent: "r1" },
      { run, id: "abc" },
      { run, text: "done" },
      { message: "m1", state: "blocked", why: "no" },
    ]);
  });

  it("is told again that a run was cut off", async () => {
    const s = await working();
    await s.engine.emit({ type: "resumable", token: "thread" });
    const backup = s.hub.acked;
    await s.crash();
    await s.boot();
    await restoreTo(s, backup);
    expect(s.hub.stored.slice(-2)).toMatchObject([{ type: "cut_off" }, { event: { status: "interrupted" } }]);
  });

  it("has the run ended that it opens for a message which an earlier run took", async () => {
    const s = await stage();
    await s.deliver("m1", { run: "first", opensAfter: 0 });
    await s.engine.emit(receipt("m1"), turnEnded("completed", { outcome: "noted" }));
    await restoreWithWorkWaiting(s);
    await s.deliver("m1", { run: "second", opensAfter: 0 });
    expect(s.facts("second")).toMatchObject({ status: "completed", outcome: "noted" });
    expect(s.engine.sent).toHaveLength(1);
  });

  it.each([
    [[], "interrupted", /How it ended is not known/],
    [[{ collection: "final-runs", key: "r9", value: '"failed"' }], "failed", /no longer has this run's outcome/],
  ])("is told what a spool of format 1 knows, and what it does not: %j", async (more, status, words) => {
    const s = await working();
    await s.stop();
    const entry = { agent: "dev", round: 0, result: { outcome: "done" }, unconfirmed: false };
    s.disk.write([{ collection: "journal", key: "r9", value: JSON.stringify(entry) }, ...more]);
    await s.boot();
    await restoreWithWorkWaiting(s);
    await s.lookup("r9");
    expect(s.facts("r9")).toMatchObject({ status, outcome: expect.stringMatching(words) });
  });

  it("gets the reports that were on their way once, numbered on from its cursor", async () => {
    const s = await working();
    s.hub.acks = false;
    await s.engine.emit({ type: "usage", tokens: 7 });
    await s.engine.emit(turnEnded());
    s.hub.acks = true;
    await restoreTo(s, 1);
    expect(s.hub.stored.slice(1)).toMatchObject([
      { tokens: 7 },
      { type: "reply" },
      { type: "evidence" },
      { event: { type: "ended" } },
    ]);
  });
});

// The hub may have parked the run on a peer, and a second `completed` could end it just as it is woken.
it.each([false, true])("repeats no report for an answer that was only lost (after a restore: %s)", async (restored) => {
  const s = await working();
  await s.engine.emit(turnEnded());
  if (restored) await restoreWithWorkWaiting(s);
  await s.start("r2");
  await s.engine.emit(receipt("r2-go"), turnEnded());
  await s.hangUp();
  await s.advance(200);
  const before = s.hub.stored.length;
  expect([(await s.lookup("r2-go")).outcome, (await s.start("r2")).outcome]).toEqual(["done", "done"]);
  expect(s.hub.stored).toHaveLength(before);
});

it("loses no report as a repeat when the spool is older than the hub's cursor", async () => {
  const s = await stage();
  const backup = [...s.disk.read()];
  await s.start();
  await s.engine.emit(receipt("r1-go"), turnEnded());
  await s.stop();
  s.disk.write(s.disk.read().map((record) => ({ ...record, value: undefined })));
  s.disk.write(backup);
  await s.boot();
  await s.start("r2");
  expect(s.events("r2").map(({ type }) => type)).toEqual(["started", "instruction"]);
  expect(outOfOrder(s)).toEqual([]);
});

it("keeps a bounded record of endings, and a later cancel beside the ending that it followed", () => {
  const endings = openEndings(openRecords(makeMemorySpool(), () => {}));
  for (let n = 0; n <= endingsKept; n++) endings.record(`r${n}`, { status: "completed", outcome: "ok" }, true, n);
  endings.record("r1", { status: "cancelled", outcome: "Cancelled." }, false, 0);
  expect(endings.of("r0")).toEqual([]);
  expect(endings.of("r1")).toMatchObject([{ status: "completed", outcome: "ok" }, { status: "cancelled" }]);
});

it("reports a run again from its opening when the hub says that it has no such run", async () => {
  const s = await stage({ engine: scriptedEngine({ input: "terminal" }), hub: { acks: false } });
  await s.engine.emit({ type: "turn_started", prompt: "Tidy the logs" }, { type: "question", id: "q", text: "May I?" });
  const [{ run }] = s.reports("opened");
  s.hub.stored.length = 0;
  s.hub.acks = true;
  await s.push({ type: "ack", seq: s.hub.acked, unknownRuns: [run, "r-ended"] });
  expect(s.reports("opened")).toMatchObject([{ run, agent: "dev", title: "Tidy the logs" }]);
  expect(s.facts(run)).toMatchObject({ status: "running", waitingReason: "human" });
  expect(s.events("r-ended")).toEqual([]);
});
