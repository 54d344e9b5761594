import { backoffMs } from "@runwarden/delivery-resilience/plain";
import { expect, it } from "vitest";

it("doubles from the first wait up to the longest", () => {
  const waits = [0, 1, 2, 3, 5, 6, 5_000].map((attempts) => backoffMs(attempts, { firstMs: 1_000, longestMs: 30_000 }));
  expect(waits).toEqual([1_000, 1_000, 2_000, 4_000, 16_000, 30_000, 30_000]);
});

it("never waits when the first wait is zero", () => {
  expect(backoffMs(5_000, { firstMs: 0, longestMs: 30_000 })).toBe(0);
});
