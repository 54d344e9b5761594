import { readFileSync } from "node:fs";
import { Command, HubFrame, Report, RunnerFrame } from "@runwarden/protocol";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeHubFrame, decodeRunnerFrame } from "../src/codec.ts";

const manual = readFileSync(new URL("../../../docs/relay.md", import.meta.url), "utf8");
const examples = (arrow) =>
  manual.split("\n").flatMap((line) => (line.startsWith(`${arrow} {`) ? [line.slice(2)] : []));

/** Replaces the value at one place in a frame, so that the damage lies deep in an otherwise good one. */
const damage = (frame, path, value) => {
  const keys = frame !== null && typeof frame === "object" ? Object.keys(frame) : [];
  if (path.length === 0 || keys.length === 0) return value;
  const key = keys[path[0] % keys.length];
  return Object.assign(structuredClone(frame), { [key]: damage(frame[key], path.slice(1), value) });
};

describe.each([
  ["a runner's", decodeRunnerFrame, RunnerFrame, examples(">")],
  ["a hub's", decodeHubFrame, HubFrame, examples("<")],
])("%s frames", (_, decode, schema, good) => {
  it("each have an example in the manual that decodes whole", () => {
    const frames = good.map((text) => Result.getOrThrow(decode(text)));
    expect(frames).toEqual(good.map((text) => JSON.parse(text)));
    expect(new Set(frames.map(({ type }) => type))).toEqual(
      new Set(schema.members.map(({ fields }) => fields.type.literal)),
    );
  });

  it("decode to a valid frame or a short reason, whatever the text", async () => {
    const example = fc.constantFrom(...good);
    const path = fc.array(fc.nat(), { minLength: 1, maxLength: 5 });
    const texts = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.json(),
      fc.tuple(example, fc.nat(300)).map(([text, cut]) => text.slice(0, cut)),
      fc
        .tuple(example, path, fc.jsonValue())
        .map(([text, at, value]) => JSON.stringify(damage(JSON.parse(text), at, value))),
    );
    const deep = `{"type":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
    const sound = (text) =>
      Result.match(decode(text), {
        onSuccess: Schema.is(schema),
        onFailure: (why) => /^malformed frame: .{1,500}$/s.test(why),
      });
    await fc.assert(fc.property(texts, sound), {
      seed: 8,
      numRuns: 2_000,
      examples: [[deep], ['{"__proto__":{"type":"pong"}}']],
    });
  });
});

it("the manual names every command and report, and each of their fields", () => {
  for (const { fields } of [...Command.members, ...Report.members]) {
    const row = manual.split("\n").find((line) => line.startsWith(`| \`${fields.type.literal}\` `));
    for (const field of Object.keys(fields).slice(1))
      expect(row, fields.type.literal).toMatch(new RegExp(`\`${field}\\??\``));
  }
});
