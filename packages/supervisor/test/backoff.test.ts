import { defaultTimings } from "@runwarden/supervisor";
import { expect, it } from "vitest";
import { retryDelayMs } from "../src/outbox/backoff.ts";

it("doubles the wait between attempts from one second to a cap of thirty", () => {
  const waits = [0, 1, 2, 3, 5, 6, 5_000].map((attempts) => retryDelayMs(attempts, defaultTimings));
  expect(waits).toEqual([1_000, 1_000, 2_000, 4_000, 16_000, 30_000, 30_000]);
});
