import * as fc from "fast-check";
import { expect, it } from "vitest";
import { isBeyondListed, isListed, withReceived } from "../src/numbering.ts";

const numbered = (seq, source = "ci") => ({ source, seq });
const after = (seqs) => seqs.reduce((lists, seq) => withReceived(lists, numbered(seq)), []);
const listed = (lists, seqs, isRoutine) => seqs.filter((seq) => isListed(lists, numbered(seq), isRoutine));
const upTo = (count, step = 1) => Array.from({ length: count }, (_, n) => (n + 1) * step);

it("keeps any count of consecutive numbers as one range", () => {
  const lists = after(upTo(1_000));
  expect(lists).toEqual([{ source: "ci", first: 1, ranges: [[1, 1_000]], highest: 1_000, inOrder: 1_000 }]);
  expect(listed(lists, [0, 1, 500, 1_000, 1_001], false)).toEqual([1, 500, 1_000]);
  expect(isListed(lists, numbered(1, "other"), true)).toBe(false);
});

it("leaves a number that comes out of order to the log", () => {
  expect(listed(after([1, 2, 5, 3, 6]), upTo(7), true)).toEqual([1, 2, 5, 6]);
});

it("knows a number to be new only if it is above every one that has come, listed or not", () => {
  const lists = after([...upTo(8, 10), 5, 100]);
  expect([15, 99, 100, 101].filter((seq) => isBeyondListed(lists, numbered(seq)))).toEqual([101]);
});

it("forgets the oldest of numbers that are far apart, and takes only a routine event among those for a repeat", () => {
  const lists = after(upTo(20, 10));
  const asked = [9, 10, 15, 120, 129, 130, 135, 200, 201];
  expect(listed(lists, asked, true)).toEqual([10, 15, 120, 129, 130, 200]);
  expect(listed(lists, asked, false)).toEqual([130, 200]);
});

it("forgets nothing while numbers come out of order, and goes on once eight have not", () => {
  const disordered = [...upTo(8, 10), 5];
  const rising = upTo(9, 100);
  expect(listed(after([...disordered, ...rising.slice(0, 8)]), [10, 15, ...rising], true)).toEqual([10]);
  expect(listed(after([...disordered, ...rising]), [15, ...rising], true)).toEqual([15, 900]);
  expect(listed(after([10, 5, 20]), [20], true)).toEqual([20]);
});

it("lists each source apart, and no more than sixteen", () => {
  const first = upTo(17).reduce((lists, n) => withReceived(lists, numbered(1, `s${n}`)), []);
  const lists = withReceived(first, numbered(2, "s3"));
  const sourcesWith = (seq) => upTo(17).filter((n) => isListed(lists, numbered(seq, `s${n}`), true));
  expect([sourcesWith(1), sourcesWith(2)]).toEqual([upTo(16), [3]]);
  expect([lists.slice(1), lists].map((each) => isBeyondListed(each, numbered(1, "s17")))).toEqual([true, false]);
});

it("stays small, and once it has listed a routine event, always refuses its repeat", async () => {
  const steps = fc.array(fc.integer({ min: -3, max: 12 }), { maxLength: 200, size: "max" });
  const law = fc.property(steps, (drawn) => {
    let [lists, seq] = [[], 1_000];
    const [came, taken] = [new Set(), []];
    for (const step of drawn) {
      seq += step;
      if (came.has(seq) || isListed(lists, numbered(seq), true)) continue;
      expect(isListed(lists, numbered(seq), false)).toBe(false);
      came.add(seq);
      lists = withReceived(lists, numbered(seq));
      if (isListed(lists, numbered(seq), true)) taken.push(seq);
      expect(lists[0].ranges.length).toBeLessThanOrEqual(8);
    }
    expect(listed(lists, taken, true)).toEqual(taken);
  });
  await fc.assert(law, { seed: 3 });
});
