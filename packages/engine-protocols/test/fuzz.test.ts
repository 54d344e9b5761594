import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { makeLineDecoder } from "../src/stream/json-lines.ts";
import { replay, transcript, transcriptNames } from "./replay.ts";

const seeded = { seed: 20261225, numRuns: 300 };

describe("the line decoder", () => {
  it("gives every object and nothing else, wherever the output is cut and whatever lies between", async () => {
    const limit = 200;
    const object = fc
      .dictionary(fc.string({ unit: "grapheme" }), fc.jsonValue({ maxDepth: 2 }))
      .map((value) => JSON.stringify(value));
    const junk = fc.oneof(
      fc.string({ unit: "binary-ascii", size: "medium" }),
      fc.constantFrom("", "null", "[{}]", '"x"'),
    );
    const line = fc.oneof(
      object.map((text) => ({ text, decoded: [JSON.parse(text)] })),
      object.map((text) => ({ text: `${text}\r`, decoded: [JSON.parse(text)] })),
      object.map((text) => ({ text: text.slice(0, -1), decoded: [] })),
      junk.filter((text) => !/[\n{]/.test(text) || text === "[{}]").map((text) => ({ text, decoded: [] })),
    );
    await fc.assert(
      fc.property(fc.array(line), fc.integer({ min: 1, max: 400 }), (lines, size) => {
        const output = lines.map(({ text }) => `${text}\n`).join("");
        const pieces = output.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
        expect(pieces.flatMap(makeLineDecoder(limit))).toEqual(
          lines.flatMap(({ text, decoded }) => (text.length > limit ? ["oversized"] : decoded)),
        );
      }),
      seeded,
    );
  });

  it("outlasts a line longer than any string can be", () => {
    const decode = makeLineDecoder();
    const piece = "x".repeat(2 ** 20);
    for (let count = 0; count < 600; count += 1) decode(piece);
    expect(decode('\n{"ok":true}\n')).toEqual(["oversized", { ok: true }]);
  });
});

/** Replaces the value that a list of choices leads to. */
const corrupt = (value, [choice, ...rest], replacement) => {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  if (choice === undefined || keys.length === 0) return replacement;
  const key = keys[choice % keys.length];
  return Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: corrupt(value[key], rest, replacement) });
};

/** The choices that lead to each field of a value, by the field's name. */
const pathsIn = (value, name = "", path = []) =>
  Object.entries(value && typeof value === "object" ? value : {}).flatMap(([key, child], choice) => [
    [`${name}.${key}`, [...path, choice]],
    ...pathsIn(child, `${name}.${key}`, [...path, choice]),
  ]);

const deep = JSON.parse(`${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`);
const awkward = [undefined, null, "", -1, 1e308, "__proto__", "constructor", [], [null], { toString: 1 }];
const fault = fc.record({
  kind: fc.constantFrom("corrupt", "corrupt", "corrupt", "nest", "lose", "repeat", "delay"),
  at: fc.nat(),
  to: fc.nat(),
  path: fc.array(fc.nat(), { minLength: 1, maxLength: 5 }),
  value: fc.oneof(fc.constantFrom(...awkward), fc.jsonValue({ maxDepth: 2 })),
});

const withFault = (lines, { kind, at, to, path, value }) => {
  const index = at % lines.length;
  const { out } = lines[index];
  if (out === undefined) return lines;
  if (kind === "corrupt" || kind === "nest")
    return lines.with(index, { out: corrupt(out, path, kind === "nest" ? deep : value) });
  const others = kind === "repeat" ? lines : lines.toSpliced(index, 1);
  return kind === "lose" ? others : others.toSpliced(index + (to % lines.length), 0, { out });
};

const isText = (value) => typeof value === "string";
const each = (keys, test) => Object.fromEntries(keys.split(" ").map((key) => [key, test]));
const shapes = {
  ...each("tokens cost resetsAt budgetMs", (value) => Number.isFinite(value) && value >= 0),
  ...each("command failed denied outlastsTurn", (value) => typeof value === "boolean"),
  ...each("names options", (value) => value.every(isText)),
  exitCode: Number.isInteger,
};

/** What the runner relies on, whatever an engine prints. */
const breaches = (events) => {
  const open = new Set();
  const found = [];
  const toggle = (key, opens) => {
    if (open.has(key) === opens) found.push(`${key} ${opens ? "began twice" : "ended unbegun"}`);
    open[opens ? "add" : "delete"](key);
  };
  for (const event of events) {
    const { type, id, ending } = event;
    if (type.startsWith("turn")) toggle("turn", type === "turn_started");
    if (type.startsWith("operation")) toggle(`operation ${id}`, type === "operation_started");
    if (type.startsWith("question")) toggle(`question ${id}`, type === "question");
    if (type === "receipt" && event.state !== "accepted") toggle(`verdict on ${event.message}`, true);
    const { deniedTools = [], stillRunning = [], ending: _, ...rest } = event;
    for (const [key, value] of Object.entries({ ...rest, ...ending, ...[...deniedTools, ...stillRunning] })) {
      if (!(shapes[key] ?? isText)(value)) found.push(`${type}.${key}`);
    }
  }
  return found;
};

describe.each(["codex", "claude", "opencode"])("the translator for %s", (engine) => {
  // The `MARKdup` messages reuse an id, which the runner does only after a drop.
  const names = transcriptNames.filter((name) => name.startsWith(engine));
  const recordings = new Map(
    names.map((name) => [name, transcript(name).filter((line) => !JSON.stringify(line.in ?? "").includes("MARKdup"))]),
  );
  const untilRestart = (lines) => lines.slice(0, lines.findIndex(({ restart }) => restart) >>> 0);

  it("gives well-formed, paired events when lines are corrupted, lost, repeated or late", async () => {
    await fc.assert(
      fc.property(fc.constantFrom(...names), fc.array(fault, { maxLength: 12 }), (name, faults) => {
        const lines = faults.reduce(withFault, untilRestart(recordings.get(name)));
        expect(breaches(replay(engine, lines).events)).toEqual([]);
      }),
      { ...seeded, numRuns: 600 },
    );
  });

  it("does so too when any one line is lost or repeated, or any one field is of the wrong kind", () => {
    const tried = new Set();
    const found = names.flatMap((name) => {
      const lines = untilRestart(recordings.get(name));
      return lines.flatMap(({ out }, at) => {
        const kind = [out?.method, out?.type, out?.subtype, out?.params?.item?.type].join();
        const paths = pathsIn(out, kind).filter(([field]) => !tried.has(field) && tried.add(field));
        const faults = [
          ...["lose", "repeat"].map((kind) => ({ kind })),
          ...paths.flatMap(([, path]) => [deep, null, -1].map((value) => ({ kind: "corrupt", path, value }))),
        ];
        return faults.flatMap((fault) => breaches(replay(engine, withFault(lines, { ...fault, at, to: 0 })).events));
      });
    });
    expect(found).toEqual([]);
  });

  it("is not changed by lines that it does not know", async () => {
    const unknown = fc.record({
      type: fc.constantFrom("new", "constructor"),
      method: fc.constantFrom("new/thing", "toString"),
      params: fc.jsonValue({ maxDepth: 2 }),
    });
    await fc.assert(
      fc.property(fc.constantFrom(...names), unknown, (name, out) => {
        const lines = recordings.get(name);
        expect(
          replay(
            engine,
            lines.flatMap((line) => [{ out }, line]),
          ).events,
        ).toEqual(replay(engine, lines).events);
      }),
      { ...seeded, numRuns: 60 },
    );
  });
});
