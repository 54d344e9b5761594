import { admit, canWork, connectivity } from "@runwarden/subordinate-connectivity/plain";
import { expect, it } from "vitest";

const now = 1_800_000_000_000;
const detached = { requiresRunner: true, registered: true, relayConnected: false };

it.each([
  ["a Date", (ms) => new Date(ms)],
  ["ISO text", (ms) => new Date(ms).toISOString()],
  ["numeric text", String],
  ["a BigInt", BigInt],
])("takes a time as %s", (_, as) => {
  const seen = (ago) => connectivity({ ...detached, lastSeenAt: as(now - ago) }, as(now));
  expect(seen(89_999)).toMatchObject({ state: "machine-online-agent-detached", lastSeenAt: now - 89_999 });
  expect(seen(90_000).state).toBe("runner-offline");
});

it.each([now / 1000, "2027-01-15 08:00:00"])("does not call a runner offline for a sighting at %j", (lastSeenAt) => {
  const verdict = connectivity({ ...detached, lastSeenAt }, now);
  expect(verdict).toMatchObject({ state: "unknown", canWork: false, lastSeenAt: null, remedy: null });
  expect(verdict.message).toContain("lastSeenAt is not epoch milliseconds");
  expect(canWork({ ...detached, relayConnected: true, lastSeenAt }, now)).toBe(true);
});

it("throws without a now", () => {
  for (const verdict of [connectivity, canWork, admit]) expect(() => verdict(detached)).toThrow("now is undefined");
});
