import { messageVerdict, nextMessageState } from "@runwarden/delivery-resilience/plain";
import { describe, expect, it } from "vitest";
import { messageEvents, messageStates } from "../src/message.ts";

describe("nextMessageState", () => {
  const table = {
    queued: { sent: "sent", accepted: "accepted", consumed: "consumed", failed: "failed", expired: "expired" },
    sent: { accepted: "accepted", consumed: "consumed", failed: "failed", dropped: "queued", retried: "queued" },
    accepted: { consumed: "consumed", failed: "failed", dropped: "queued", retried: "queued" },
    consumed: {},
    failed: { consumed: "consumed", retried: "queued" },
    expired: { consumed: "consumed", retried: "queued" },
  };

  it("has these states", () => {
    expect(messageStates).toEqual(Object.keys(table));
  });

  it.each(Object.entries(table))("moves %s only by %j", (state, moves) => {
    const moved = messageEvents
      .map((event) => [event, nextMessageState(state, event)])
      .filter(([, to]) => to !== state);
    expect(Object.fromEntries(moved)).toEqual(moves);
  });
});

describe("messageVerdict", () => {
  const minute = 60_000;
  const message = (state, more) => ({ state, queuedAt: minute, stateAt: 3 * minute, expiresAt: 600 * minute, ...more });
  const calm = { expire: false, overdue: false, needsYou: false };
  const overdue = { expire: false, overdue: true, needsYou: true };

  it.each([
    ["queued", undefined, 16 * minute],
    ["sent", undefined, 8 * minute],
    ["accepted", { acceptedOverdueMs: undefined }, 38 * minute],
    ["queued", { queuedOverdueMs: 7 }, minute + 7],
    ["sent", { sentOverdueMs: 0 }, 3 * minute],
    ["accepted", { acceptedOverdueMs: 7 }, 3 * minute + 7],
  ])("makes a %s message under %j overdue just after %d", (state, policy, deadline) => {
    for (const confirms of [true, false]) {
      expect(messageVerdict(message(state, { confirms }), deadline, policy)).toMatchObject(calm);
      expect(messageVerdict(message(state, { confirms }), deadline + 1, policy)).toMatchObject(overdue);
    }
  });

  it("expires a queued message at its time and not before", () => {
    const queued = message("queued", { expiresAt: 4 * minute });
    expect(messageVerdict(queued, 4 * minute - 1)).toMatchObject(calm);
    expect(messageVerdict(queued, 4 * minute)).toEqual({
      expire: true,
      overdue: false,
      needsYou: true,
      sentence: expect.stringMatching(/^Expired/),
    });
  });

  it.each([
    ["queued", { confirms: false, doubted: true }, calm, /^Queued: [^.]*\.$/],
    ["queued", { queuedAt: Number.NaN }, overdue, /overdue: a person must check the agent\.$/],
    ["queued", { expiresAt: null }, calm, /^Queued/],
    ["sent", { expiresAt: 0, confirms: true }, calm, /^Sent, but not confirmed\.$/],
    ["sent", { confirms: false }, calm, /confirmed\. This tier cannot confirm/],
    ["sent", { doubted: true }, overdue, /could not be established.*before it is sent again/],
    ["sent", { stateAt: Infinity }, overdue, /overdue/],
    ["accepted", { expiresAt: 0 }, calm, /^Accepted: [^.]*\.$/],
    ["accepted", { doubted: true }, overdue, /could not be established/],
    ["consumed", { expiresAt: 0, doubted: true, confirms: false }, calm, /^Delivered[^.]*\.$/],
    ["failed", { expiresAt: 0 }, { ...calm, needsYou: true }, /failed/],
    ["expired", { expiresAt: 0 }, { ...calm, needsYou: true }, /^Expired/],
  ])("judges a %s message with %j", (state, more, verdict, sentence) => {
    expect(messageVerdict(message(state, more), 4 * minute)).toEqual({
      ...verdict,
      sentence: expect.stringMatching(sentence),
    });
  });
});
