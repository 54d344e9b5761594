import * as Main from "@runwarden/tool-policy";
import * as Plain from "@runwarden/tool-policy/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as fc from "fast-check";
import { expect, it } from "vitest";

const catalogue = [...Plain.toolCatalogue, { name: "hand_over", writes: { connector: "chat" } }];
const names = catalogue.map(({ name }) => name);
const tool = fc.oneof(fc.constantFrom(...names), fc.constantFrom("github_comment", "hand_over"));
const repository = fc.constantFrom("a/b", "A/B", "c/d");
const consent = fc.record({ connector: fc.constantFrom("github", "chat"), repository });
const agent = fc.record({
  role: fc.constantFrom("lead", "coder", null),
  declared: fc.subarray(names),
  disabled: fc.subarray(names, { maxLength: 4 }),
  consents: fc.array(consent, { maxLength: 3 }),
});
const call = fc.record({ repository }).map((call) => ({ ...call, catalogue, prefix: "rw", name: "ada" }));
const holds = (law) => fc.assert(fc.property(agent, tool, call, consent, law), { seed: 1, numRuns: 150 });
const decode = (schema, value) => Schema.decodeUnknownSync(schema)(value);

const obey = (facts, command) => {
  const [, verb, , subject, repository, withdraw] = command.split(" ");
  if (verb !== "consent")
    return (verb === "grant" ? Plain.grantTool : Plain.revokeTool)(facts, subject, { catalogue }).agent;
  return (withdraw ? Plain.withdrawConsent : Plain.giveConsent)(
    facts,
    { connector: subject, repository },
    { catalogue },
  ).agent;
};

it("prints a command that really changes the verdict", async () => {
  await holds((facts, name, options) => {
    const after = obey(facts, Plain.toolCommand(facts, name, options));
    expect(Plain.toolVerdict(after, name, options).reason).not.toBe(Plain.toolVerdict(facts, name, options).reason);
  });
});

it("changes no other tool's verdict when it grants or revokes one", async () => {
  await holds((facts, name, options) => {
    const others = (of) =>
      names.filter((other) => other !== name).map((other) => Plain.toolVerdict(of, other, options));
    for (const change of [Plain.grantTool, Plain.revokeTool])
      expect(others(change(facts, name, options).agent)).toEqual(others(facts));
  });
});

it("exports every name of the plain entry from the main one", () => {
  expect(Object.keys(Main)).toEqual(expect.arrayContaining(Object.keys(Plain)));
});

it("gives the same answers as Effects, with the catalogue from the call, the reference or the default", async () => {
  await holds((facts, name, options, given) => {
    const bare = { ...options, catalogue: undefined, roles: { coder: ["hand_over"] } };
    const full = { ...bare, catalogue };
    const calls = {
      toolVerdict: [name],
      toolCommand: [name],
      toolRefusal: [name],
      grantTool: [name],
      revokeTool: [name],
      giveConsent: [given],
      withdrawConsent: [given],
      listedTools: [],
      lintTools: [],
    };
    const all = (entry, last) => Object.entries(calls).map(([fn, args]) => entry[fn](facts, ...args, last));
    const under = (provided, last) =>
      Effect.runSync(Effect.provideService(Effect.all(all(Main, last)), Main.ToolCatalogue, provided));
    expect(Effect.runSync(Effect.all(all(Main, bare)))).toEqual(all(Plain, bare));
    expect(under(catalogue, bare)).toEqual(all(Plain, full));
    expect(under([], full)).toEqual(all(Plain, full));
  });
  const facts = { declared: [], disabled: [], consents: [] };
  expect(Effect.runSync(Main.listedTools(facts))).toEqual(Plain.listedTools(facts));
});

it("has Schemas that keep every field", async () => {
  expect(decode(Schema.Array(Main.CatalogueTool), catalogue)).toEqual(catalogue);
  await holds((facts, name, options) => {
    const verdict = Plain.toolVerdict(facts, name, options);
    const findings = Plain.lintTools(facts);
    expect([
      decode(Main.ToolFacts, facts),
      decode(Main.ToolVerdict, verdict),
      decode(Schema.Array(Main.ToolFinding), findings),
    ]).toEqual([facts, verdict, findings]);
  });
});
