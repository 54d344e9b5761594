import * as Main from "@runwarden/tool-policy";
import * as Plain from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as fc from "fast-check";
import { expect, it } from "vitest";

const catalogue = [
  { name: "talk", base: true },
  { name: "read" },
  { name: "comment", writes: { connector: "github" }, needs: ["read"] },
];
const names = ["talk", "read", "comment", "typo"];
const consent = fc.record({ connector: fc.constantFrom("github", "chat"), repository: fc.constantFrom("a/b", "*") });
const agent = fc.record({
  role: fc.constantFrom("lead", null),
  declared: fc.subarray(names),
  disabled: fc.subarray(names),
  consents: fc.array(consent, { maxLength: 3 }),
});
const decode = (schema, value) => Schema.decodeUnknownSync(schema)(value);

it("exports every name of the plain entry from the main one", () => {
  expect(Object.keys(Main)).toEqual(expect.arrayContaining(Object.keys(Plain)));
});

it("agrees with the plain entry, and its Schemas keep every field", async () => {
  expect(decode(Schema.Array(Main.CatalogueTool), catalogue)).toEqual(catalogue);
  await fc.assert(
    fc.property(agent, fc.constantFrom(...names), consent, (facts, tool, given) => {
      const answers = (entry) => [
        entry.toolVerdict(facts, tool, { catalogue, repository: given.repository }),
        entry.lintTools(facts, catalogue, [tool]),
        entry.listedTools(facts, catalogue),
        entry.consentKey(given),
      ];
      const plain = answers(Plain);
      expect(Effect.runSync(Effect.all(answers(Main)))).toEqual(plain);
      const kept = [facts, plain[0]];
      expect(decode(Schema.Tuple([Main.ToolFacts, Main.ToolVerdict]), kept)).toEqual(kept);
    }),
    { seed: 1 },
  );
});
