import { expect, it } from "vitest";
import { hasBothCasesAndDigits, hasLettersAndDigits, looksGenerated, readsAsWords } from "../src/secrets/appearance.ts";

it.each([
  ...["At", "_as", "By", "Id", "ID", "_is", "Of", "_on", "To"].map((word) => `sorted${word}100`),
  ...["sqlite", "request", "javascript", "object", "index", "queue", "queueing", "sha256_digest_of_body"],
  "antidisestablishmentarianism",
])("reads %s as words", (name) => expect(readsAsWords(name)).toBe(true));

it.each([
  ["letters that are no short word", ["Ax", "Xs", "Xy", "Ix", "Xd", "Ox", "Xf", "Xo"].map((two) => `sorted${two}100`)],
  ["no vowel", ["crwd"]],
  ["five consonants, or a letter three times", ["abcdfgo", "baaad"]],
  ["a rare letter where English has none", ["qatar", "ojkal", "avtomat", "marzipan"]],
  ["a piece longer than any word", ["antidisestablishmentarianisme"]],
  ["digits scattered among its words", ["table1stone22water3garden"]],
  ["pieces too short for a name", ["toByIfOnAt"]],
  ["too few words", ["table20260101"]],
])("does not read as words what has %s", (_, values) => expect(values.filter(readsAsWords)).toEqual([]));

it.each(["table1stone22watergarden", "tablestone22water3garden", "table1_stone22_water3_garden"])(
  "reads %s as words, though it has some digits",
  (name) => expect(readsAsWords(name)).toBe(true),
);

it.each([
  ["x7kq9zp2m4", 10, true],
  ["x7kq9zp2m4", 11, false],
  ["x7kq-9zp2-m4", 10, false],
  ["x7kq9zp2 m4", 10, false],
  ["correcthorse", 10, false],
])("takes %s for %i generated characters: %s", (value, length, is) => expect(looksGenerated(value, length)).toBe(is));

it.each([
  ["aB3", true, true],
  ["a3", true, false],
  ["B3", true, false],
  ["aB", false, false],
  ["33", false, false],
])("tells the kinds of character in %s", (value, letters, cases) =>
  expect([hasLettersAndDigits(value), hasBothCasesAndDigits(value)]).toEqual([letters, cases]),
);
