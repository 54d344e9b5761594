import { messageVerdict } from "@runwarden/delivery-resilience/plain";
import { expect, it } from "vitest";

const now = 1_800_000_000_000;
const minute = 60_000;
const message = (as, state, waited, left = minute) => ({
  state,
  queuedAt: as(now - waited),
  stateAt: as(now - waited),
  expiresAt: as(now + left),
});

it.each([
  ["a Date", (ms) => new Date(ms)],
  ["ISO text", (ms) => new Date(ms).toISOString()],
  ["numeric text", String],
  ["a BigInt", BigInt],
])("takes a time as %s", (_, as) => {
  const verdict = (...facts) => messageVerdict(message(as, ...facts), as(now));
  expect([verdict("sent", 5 * minute).overdue, verdict("sent", 5 * minute + 1).overdue]).toEqual([false, true]);
  expect([verdict("queued", 0, 1).expire, verdict("queued", 0, 0).expire]).toEqual([false, true]);
});

it("does not expire a message whose times are epoch seconds, and tells a person why it cannot judge it", () => {
  const verdict = messageVerdict(
    message((ms) => ms / 1000, "queued", 0),
    now,
  );
  expect(verdict).toMatchObject({ expire: false, needsYou: true });
  expect(verdict.sentence).toContain("Its time is not epoch milliseconds");
});

it("throws without a now", () => {
  expect(() => messageVerdict(message(Number, "consumed", 0))).toThrow("now is undefined");
});
