import { runCard } from "@runwarden/work-report/plain";
import { expect, it } from "vitest";
import { newsIn } from "../src/terminal/watch.ts";

it("prints a piped status again for a new verdict, and not for a new age", () => {
  const at = (now) => newsIn({ now, runs: [runCard({ id: "r", status: "running", startedAt: 1 }, now)] });
  expect(at(5_000)).toBe(at(90_000));
  expect(at(90_000)).not.toBe(at(16 * 60_000));
});
