import { describe, expect, it } from "vitest";
import { decideMessage, Refusal } from "../src/index.ts";
import { before, minute, now } from "./fixture.ts";

const base = {
  id: "m",
  to: "dev",
  text: "Hi",
  queuedAt: before,
  stateAt: before,
  expiresAt: now + minute,
  round: 0,
  attempts: [],
};
const sinceBackup = "The hub was restored from a backup, and it may have been delivered since.";

const move = (state, command, fields) => {
  const decision = decideMessage(Object.freeze({ ...base, state, ...fields }), command, now);
  if (decision instanceof Refusal) return decision.why;
  return { ...decision, message: decision.reply, caused: decision.effects.map(({ type }) => type) };
};
const receipt = (state, name, fields) => move(state, { type: "receipt", receipt: name }, fields);
const result = (given, fields, state = "queued") => move(state, { type: "result", result: given }, fields);
const written = (last, confirms = true) => ({
  outcome: "done",
  confirms,
  attempts: [
    { tier: "a", result: "refused" },
    { tier: "b", result: "skipped" },
    { tier: "c", result: last },
  ],
});

describe("a receipt", () => {
  it.each([
    ["queued", "sent", "sent", []],
    ["sent", "accepted", "accepted", []],
    ["accepted", "sent", "accepted", []],
    ["queued", "doubted", "sent", []],
    ["failed", "consumed", "consumed", ["dequeue"]],
    ["consumed", "consumed", "consumed", []],
    ["consumed", "dropped", "consumed", []],
    ["accepted", "dropped", "queued", ["enqueue"]],
    ["failed", "dropped", "failed", []],
  ])("takes a message that is %s, on %s, to %s", (state, name, next, effects) => {
    const { message, caused } = receipt(state, name);
    expect([message.state, message.stateAt, caused]).toEqual([next, next === state ? before : now, effects]);
  });

  it("writes the message only if it changed, and nothing else", () => {
    const { writes, message } = receipt("queued", "sent");
    expect([writes, receipt("accepted", "sent").writes.messages]).toEqual([
      { runs: [], claim: undefined, messages: [message], log: [] },
      [],
    ]);
  });

  it("sets doubt, and clears it with what it says", () => {
    const doubts = { doubted: true, confirms: false, why: "Lost." };
    expect(receipt("sent", "doubted").message.doubted).toBe(true);
    expect(receipt("sent", "consumed", doubts).message).toMatchObject({ doubted: undefined, why: undefined });
    expect(receipt("sent", "dropped", doubts).message).toMatchObject({ doubted: undefined, confirms: undefined });
  });

  it("ends the wait for an outcome or an answer, and starts the run of an objective", () => {
    for (const fields of [{ outcomeOf: "o" }, { answers: { run: "r", question: "q" } }]) {
      expect(receipt("sent", "consumed", fields).effects[1]).toMatchObject({
        type: "wait-settled",
        message: fields,
        givenUp: false,
      });
    }
    expect([{ id: "m-r", run: "r" }, { run: "r" }].map((fields) => receipt("sent", "consumed", fields).caused)).toEqual(
      [["dequeue", "objective-read"], ["dequeue"]],
    );
  });
});

describe("a runner's result", () => {
  it("gives the state of the last tier tried, and keeps the newest attempts", () => {
    expect(["sent", "unknown", "accepted", "consumed"].map((last) => result(written(last)).message.state)).toEqual([
      "sent",
      "sent",
      "accepted",
      "consumed",
    ]);
    const { message } = result(written("sent"), { attempts: Array(30).fill({ tier: "old" }), restored: true });
    expect([message.attempts.length, message.attempts.at(-1), message.confirms, message.restored]).toEqual([
      20,
      { tier: "c", result: "sent", at: now },
      true,
      undefined,
    ]);
  });

  it("leaves the message sent when none came, and consumed when it is", () => {
    expect(result(undefined)).toMatchObject({ message: { state: "sent", attempts: [] }, caused: [] });
    expect(result({ outcome: "refused" }, {}, "consumed")).toMatchObject({
      message: { state: "consumed" },
      caused: [],
    });
  });

  it("ends a wait at once where no receipt can come", () => {
    const effects = [false, true].map((confirms) => result(written("sent", confirms), { outcomeOf: "o" }).effects);
    expect(effects).toMatchObject([[{ type: "wait-settled", givenUp: false }], []]);
  });

  it("fails the message when it is refused", () => {
    expect(result({ outcome: "refused", why: "No tier." }).effects).toMatchObject([
      { type: "dequeue" },
      {
        type: "message-lost",
        message: { state: "failed", why: "No tier." },
        why: "Its message was not delivered. No tier.",
        inDoubt: false,
      },
    ]);
    expect(result({ outcome: "refused" }).message.why).toBe("It was refused.");
  });

  it("queues it again when nothing was written, unless a restore has made that no proof", () => {
    expect(result({ outcome: "retry" }, {}, "sent")).toMatchObject({ message: { state: "queued" }, caused: [] });
    // It has left its lane, so it stays marked rather than arrive behind newer messages.
    expect(result({ outcome: "retry" }, { doubted: true }, "sent")).toMatchObject({
      message: { state: "sent", doubted: true, why: expect.stringContaining("not written") },
      caused: [],
    });
    expect(result({ outcome: "retry" }, { restored: true }).effects).toMatchObject([
      { type: "dequeue" },
      {
        type: "message-lost",
        message: { state: "sent", doubted: true, why: sinceBackup },
        why: sinceBackup,
        inDoubt: true,
      },
    ]);
  });
});

describe("a message that will not arrive", () => {
  const why = "Gone.";
  const lost = ({ effects }) => effects.find(({ type }) => type === "message-lost");

  it("is in doubt if it may have been written", () => {
    const failures = [
      ["queued", false],
      ["queued", true],
      ["sent", false],
    ].map(([state, attempted]) => move(state, { type: "fail", why, attempted }));
    expect(failures.map(lost)).toMatchObject(
      [false, true, true].map((inDoubt) => ({ inDoubt, message: { state: "failed", why } })),
    );
    expect(move("queued", { type: "lose-track", why }).message).toMatchObject({ state: "sent", doubted: true, why });
  });

  it("expires only if it certainly was not", () => {
    expect(lost(move("queued", { type: "expire", why, attempted: false }))).toMatchObject({
      inDoubt: false,
      message: { state: "expired" },
    });
    expect(move("queued", { type: "expire", why, attempted: true })).toMatchObject({
      message: { state: "sent" },
      caused: [],
    });
  });

  it("fails when a hook blocks it, unless it was consumed", () => {
    expect(lost(move("queued", { type: "blocked", why }))).toMatchObject({
      inDoubt: false,
      message: { state: "failed" },
    });
    expect(move("consumed", { type: "blocked", why }).caused).toEqual([]);
  });

  it("can be given up by a person, which ends any wait for it", () => {
    const { message, caused, effects } = move("queued", { type: "give-up", why, attempted: false }, { outcomeOf: "o" });
    expect([message, caused, effects[2].givenUp]).toMatchObject([
      { state: "failed", dropped: true },
      ["dequeue", "message-lost", "wait-settled"],
      true,
    ]);
  });

  it("can be retried by a person, as a new round with a clean slate", () => {
    const retry = { type: "retry", expiresInMs: 5, beingWritten: false };
    const { message, caused } = move("failed", retry, {
      why,
      doubted: true,
      confirms: false,
      dropped: true,
      restored: true,
    });
    expect([message, caused]).toEqual([
      { ...base, state: "queued", round: 1, queuedAt: now, stateAt: now, expiresAt: now + 5 },
      ["enqueue"],
    ]);
    expect(move("queued", { ...retry, beingWritten: true })).toBe(
      "Message m is being written right now. Look again in a moment.",
    );
    for (const command of [retry, { type: "give-up", why }])
      expect(move("consumed", command)).toBe("Message m was already consumed.");
  });
});

describe("time in which no hub ran", () => {
  const added = (from, at, fields, state = "queued") =>
    move(state, { type: "gap", from, at }, fields).message.expiresAt - base.expiresAt;

  it("is added to a waiting message's expiry, once", () => {
    expect([
      added(now, now + 9),
      added(before - 9, before + 4),
      added(now, now + 9, { excusedUntil: now + 7 }),
    ]).toEqual([9, 4, 2]);
    expect(move("queued", { type: "gap", from: now, at: now + 9 }).message.excusedUntil).toBe(now + 9);
  });

  it("is not for one that came later, had expired, or is written", () => {
    expect([added(0, before - 1), added(now + minute, now + 2 * minute), added(now, now + 9, {}, "sent")]).toEqual([
      0, 0, 0,
    ]);
    expect(move("queued", { type: "gap", from: now, at: now }).writes.messages).toEqual([]);
  });
});

it("asks a runner about a restored message, and doubts it where there is none to ask", () => {
  expect(move("queued", { type: "restore", runner: "box" }).message).toMatchObject({
    state: "queued",
    restored: true,
    runner: "box",
  });
  expect(move("queued", { type: "restore" }).message).toMatchObject({ state: "sent", doubted: true, why: sinceBackup });
});
