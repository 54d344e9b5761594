import { expect, it } from "vitest";
import { sentencesOf } from "../src/claims/sentences.ts";

const each = (field, text) => sentencesOf(text).map((sentence) => sentence[field]);

it.each([
  ["It’s ‘fine’", "it is fine"],
  ["See [the run](http://x/y) now", "see the run now"],
  ["a ~~was stuck~~ b ~~and~~ c", "a b c"],
  ["### __Bold__ and _soft_ my_agent #7", "bold and soft my_agent #7"],
  ["✓ ok ✗ ⚠️ 🎉 `x`", "ok x"],
  ["He wrote 'it is stuck' twice", "he wrote quoted twice"],
  ["the dogs' and cats' bowls", "the dogs' and cats' bowls"],
  ["an 'ab'c d", "an 'ab'c d"],
  ['It is "stuck" or "very stuck" now', "it is stuck or quoted now"],
  ["He wrote “it is stuck", "he wrote quoted"],
  ["I can't, cannot, won't and don't", "i can not, can not, will not and do not"],
  [
    "We'll go; we've gone; we're here; I'm here; I am here",
    "we will go; we have gone; we are here; i are here; i are here",
  ],
  ["That's it, there's api's run", "that is it, there is api's run"],
  ["| | api | v1.2 | ...!", "api | v1.2"],
  ["  a \t\u00a0 b  ", "a b"],
])("reads %j as %j", (text, words) => expect(each("words", text)).toEqual([words]));

it.each([
  ["One. Two! Three? Four… Five", ["One.", "Two!", "Three?", "Four…", "Five"]],
  ["**One.** (Two.) v1.2 three", ["**One.**", "(Two.)", "v1.2 three"]],
  ["- a\n* b\n+ c\n• d\n12. e\n3) f\ng - h", ["a", "b", "c", "d", "e", "f", "g - h"]],
  ["a \t  b", ["a b"]],
  ["a```x\ny z```b\n```\nnever closed", ["a", "b"]],
  ["a\n\n  \n> quoted\nb >", ["a", "b >"]],
])("splits %j", (text, sources) => expect(each("source", text)).toEqual(sources));

it("keeps a quotation open from one sentence to the next, and no further", () => {
  expect(each("words", 'It said "a b. C d. E f" to me. G h.\nI j')).toEqual([
    "it said quoted",
    "quoted",
    "quoted to me",
    "g h",
    "i j",
  ]);
});

it.each([
  ["Fine. Note: stalled:\n- a\n\n- b\nc\n- d", ["", "", "note: stalled", "note: stalled", "", ""]],
  ["## Stalled\n- a", ["", "stalled"]],
  ["**Stalled**\n- a", ["", "stalled"]],
  ["Issue #7 is *it*\n- a", ["", ""]],
  ["- a:\n- b", ["", ""]],
])("gives the items of %j their heading", (text, headings) => expect(each("heading", text)).toEqual(headings));

it("reads only the start of an endless sentence", () => {
  expect(each("words", "x".repeat(700))).toEqual(["x".repeat(600)]);
});
