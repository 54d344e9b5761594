import { expect, it } from "vitest";
import { denial } from "../src/stream/driver.ts";
import { makeOperations } from "../src/stream/operations.ts";
import { answersTo, wordsQuestion } from "../src/stream/words.ts";

const store = { question: "Which store?", options: [{ label: "SQLite", description: "One file" }, { label: "None" }] };
const name = { question: "What name?", options: [] };

it("offers the options of a single question, and spells out those of several", () => {
  expect(wordsQuestion([store])).toEqual({ text: "Which store?\n- SQLite: One file", options: ["SQLite", "None"] });
  expect(wordsQuestion([name])).toEqual({ text: "What name?" });
  expect(wordsQuestion([store, name])).toEqual({
    text: "1. Which store?\n- SQLite: One file\n- None\n\n2. What name?\n\nNumber the answers, each on a line of its own: 1. …",
  });
});

it("shares out numbered answers", () =>
  expect(answersTo([store, name], "\n1. SQLite, 3. if new\nor else none\r\n  2)  shop\n")).toEqual([
    "SQLite, 3. if new\nor else none",
    "shop",
  ]));

it.each(["SQLite and shop", "Mind this\n1. a\n2. b", "1. a", "1. a\n3. b", "1. a\n2. b\n3. c", "1.5 and\n2.5"])(
  "gives %j whole to each question",
  (text) => expect(answersTo([store, name], text)).toEqual([text, text]),
);

it("leaves the answer to one question as it is", () => expect(answersTo([name], "1. shop")).toEqual(["1. shop"]));

it("gives a denial its reason", () => {
  expect(denial()).toBe("The owner denied this request.");
  expect(denial("Use git clean")).toBe("The owner denied this request, and said: Use git clean");
});

it("says of an operation only what is so", () => {
  const { start, end } = makeOperations();
  const [started, ended] = ["operation_started", "operation_ended"].map((type) => ({ type, id: "a", name: "n" }));
  const [about, how] = [
    { budgetMs: 5, detail: "ls", command: true },
    { failed: true, exitCode: 0, denied: true },
  ];
  expect([...start("a", "n", about), ...end("a", undefined, how)]).toStrictEqual([
    { ...started, ...about },
    { ...ended, ...how },
  ]);
  const nothing = { budgetMs: 0, detail: "", command: false, failed: false, exitCode: undefined, denied: false };
  expect([...start("a", "n", nothing), ...end("a", undefined, nothing)]).toStrictEqual([started, ended]);
});
