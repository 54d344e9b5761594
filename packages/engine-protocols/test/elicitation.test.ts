import { expect, it } from "vitest";
import { needsWords } from "../src/stream/driver.ts";
import { elicitationQuestion, elicitationResult } from "../src/stream/elicitation.ts";

const form = (properties, required = Object.keys(properties)) => ({
  server: "ops",
  message: "Deploy?",
  schema: { properties, required },
});
const region = { type: "string", enum: ["eu", "us", 3], enumNames: ["Europe"] };
const several = { type: "array", items: { anyOf: [{ const: "a", title: "Ant" }, { const: "b" }] } };

it("asks for approval where there is no field, and shows the page", () => {
  const visit = { message: "Sign in", url: "https://example.com/x" };
  expect(elicitationQuestion(visit)).toEqual({ text: "An MCP server asks: Sign in https://example.com/x" });
  expect(["allow", "deny"].map((decision) => elicitationResult(visit, decision))).toEqual([
    { action: "accept", content: {} },
    { action: "decline" },
  ]);
});

it("words each field, with its choices", () => {
  expect(elicitationQuestion(form({ region }))).toEqual({
    kind: "words",
    text: "ops asks: Deploy?\nregion",
    options: ["Europe", "us"],
  });
  expect(elicitationQuestion(form({ x: { title: "Name", description: "Yours" }, several }, ["x"])).text).toContain(
    "1. Name: Yours\n\n2. several (one or more, with commas between) (or - for none)\n- Ant\n- b\n",
  );
});

it.each([
  [{ type: "string" }, " two\nlines ", "two\nlines"],
  [{ type: "string" }, "-", "-"],
  [region, "EUROPE", "eu"],
  [region, "eu", "eu"],
  [{ oneOf: [{ const: "x", title: "Ex" }] }, "ex", "x"],
  [{ type: "boolean" }, "Yes", true],
  [{ type: "boolean" }, "no", false],
  [{ type: "integer" }, "-12", -12],
  [{ type: "number" }, "10.25", 10.25],
  [{ type: "number" }, "7", 7],
  [several, "ant, b", ["a", "b"]],
])("fills %j from %j", (x, words, value) =>
  expect(elicitationResult(form({ x }), "allow", words)).toEqual({ action: "accept", content: { x: value } }),
);

it.each([
  [region, "Mars", "x takes Europe or us"],
  [several, "a, c", "x takes Ant or b"],
  ...["1.5", "a1", "1a"].map((words) => [{ type: "integer" }, words, "x takes digits (integer)"]),
  ...["a1", "1a"].map((words) => [{ type: "number" }, words, "x takes digits (number)"]),
  [region, undefined, needsWords.refused],
])("does not fill %j from %j", (x, words, refused) =>
  expect(elicitationResult(form({ x }), "allow", words)).toEqual({ refused }),
);

it("takes numbered answers for several fields, and leaves out one that is skipped", () => {
  const three = form({ region, note: {}, name: {} }, ["region"]);
  expect(elicitationResult(three, "allow", "1. us\n2. -\n3. Ada").content).toEqual({ region: "us", name: "Ada" });
  expect(elicitationResult(three, "allow", "us").refused).toMatch("give 3 answers");
});
