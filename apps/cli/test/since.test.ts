import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { localTime, sinceIn } from "../src/command-line/since.ts";

beforeEach(() => vi.stubEnv("TZ", "Europe/Paris"));
afterEach(() => vi.unstubAllEnvs());

/** The day after Paris put its clocks forward. */
const now = Date.parse("2026-03-30T00:30:00+02:00");

it.each([
  ["90m", "2026-03-29 23:00:00"],
  ["1h30m", "2026-03-29 23:00:00"],
  ["1.5 Hours ago", "2026-03-29 23:00:00"],
  [" 1 hour  30 min ", "2026-03-29 23:00:00"],
  ["2 days", "2026-03-27 23:30:00"],
  ["today", "2026-03-30 00:00:00"],
  ["Yesterday", "2026-03-29 00:00:00"],
  ["yesterday 9:15", "2026-03-29 09:15:00"],
  ["0:10", "2026-03-30 00:10:00"],
  ["14:00", "2026-03-29 14:00:00"],
  ["2026-01-31", "2026-01-31 00:00:00"],
  ["2026-01-31 14:05:09", "2026-01-31 14:05:09"],
  ["2026-01-31T14:05:09.250Z", "2026-01-31 15:05:09"],
  ["2026-01-31 14:05 -0500", "2026-01-31 20:05:00"],
])("reads --since %j", (typed, meant) => {
  expect(localTime(sinceIn(typed, now))).toBe(meant);
});

it.each(["", "5", "ago", "2 months", "-2h", "2h later", "2026-02-30", "2026-13-01", "25:00", "01/02/2026"])(
  "refuses --since %j rather than guess",
  (typed) => {
    expect(() => sinceIn(typed, now)).toThrow("--since takes an age");
  },
);

it("names a stored time that no date can hold", () => {
  expect(localTime(-1.8e18)).toBe("an unreadable time");
});
