import * as fc from "fast-check";
import { expect, it } from "vitest";
import { addUsage, usageTotals } from "../src/agents/usage.ts";

const quarter = 900_000;
const day = 96 * quarter;
const start = 20_000 * day;
const use = { tokens: 10, cost: 0.5 };
const nothing = { tokens: 0, cost: 0 };

it("totals nothing before any use", () => {
  expect(usageTotals(undefined, start)).toEqual(nothing);
  expect(usageTotals(null, start)).toEqual(nothing);
});

it("counts use for 24 h, to the millisecond", () => {
  const window = addUsage(undefined, use, start);
  expect(usageTotals(window, start + day - 1)).toEqual(use);
  expect(usageTotals(window, start + day)).toEqual(nothing);
});

it("merges use within a quarter hour, and no further", () => {
  const window = [0, quarter - 1, quarter].reduce((so, at) => addUsage(so, use, start + at), undefined);
  expect(window).toEqual({
    buckets: [
      { at: start + quarter - 1, tokens: 20, cost: 1 },
      { at: start + quarter, ...use },
    ],
  });
});

it.each([Number.NaN, Infinity, -5, undefined, null])("keeps the rest of a report whose cost is %s", (cost) => {
  expect(usageTotals(addUsage(addUsage(undefined, use, start), { tokens: 1, cost }, start), start)).toEqual({
    tokens: 11,
    cost: 0.5,
  });
});

it("neither loses nor strands use when the clock is set back", () => {
  const window = addUsage(addUsage(undefined, use, start + 400 * day), use, start);
  expect(usageTotals(window, start).tokens).toBe(20);
  expect(usageTotals(window, start + day).tokens).toBe(0);
});

it("holds at most 97 buckets through three days of use every minute", () => {
  let window = null;
  let most = 0;
  for (let at = start; at < start + 3 * day; at += 60_000) {
    window = addUsage(window, use, at);
    most = Math.max(most, window.buckets.length);
  }
  expect(most).toBe(97);
});

it("never undercounts, and overcounts by at most a quarter hour, through JSON", async () => {
  const report = fc.record({ after: fc.oneof(fc.nat(quarter), fc.nat(day / 4)), tokens: fc.nat(1000) });
  await fc.assert(
    fc.property(fc.array(report, { minLength: 20, maxLength: 60 }), (reports) => {
      let now = start;
      let window = null;
      const log = [];
      const within = (ms) => log.reduce((sum, { at, tokens }) => sum + (now - at < ms ? tokens : 0), 0);
      for (const { after, tokens } of reports) {
        now += after;
        log.push({ at: now, tokens });
        window = JSON.parse(JSON.stringify(addUsage(window, { tokens }, now)));
        const counted = usageTotals(window, now).tokens;
        if (counted < within(day) || counted > within(day + quarter)) return false;
      }
      return true;
    }),
    { seed: 1 },
  );
});
