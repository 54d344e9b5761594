import { describe, expect, it } from "vitest";
import { budgetOf, makeActions } from "../src/stream/actions.ts";

const bash = (command, result = "", more = {}) => ({ tool: "Bash", input: { command, ...more }, result });
const read = (path) => ({ tool: "Read", input: { file_path: path }, result: `text of ${path}` });
const areAlike = (...calls) => {
  const actions = makeActions();
  return new Set(calls.map((call) => actions.finished(call).fingerprint)).size === 1;
};

describe("a fingerprint", () => {
  it.each([
    ["1 failed in 0.100s", "1 failed in 12.31s"],
    ["Duration  980ms (transform 41ms)", "Duration  1.02s (transform 39ms)"],
    ["real\t0m1.204s", "real\t1m0.007s"],
    ["BUILD FAILED in 59s", "BUILD FAILED in 1m 2s"],
    ["# duration_ms 51.2", "# duration_ms 49.87"],
    ["Start at  09:59:58", "Start at  10:00:03"],
    ["_logs/2026-01-31T10_00_00_123Z-debug-0.log", "_logs/2026-01-31T10_00_09_871Z-debug-0.log"],
    ["2026-01-31 10:00:00,123 ERROR refused", "2026-02-01 00:00:07,004 ERROR refused"],
    ["(node:4121) Warning, pid=4121", "(node:977) Warning, pid=977"],
    ["no /tmp/tmp.Xq3vT9aa/out", "no /tmp/tmp.b7Lm02zz/out"],
    ["no /tmp/build-a8Fk2p/out", "no /tmp/build-Zz91xQ/out"],
    ["/tmp/pytest-of-ann/pytest-7/a", "/tmp/pytest-of-ann/pytest-8/a"],
    ["<Thing at 0x7f3a2c001d90>", "<Thing at 0x7f99be4410a0>"],
    ["Chunk ID: 3fa1\nWall time: 0.2 seconds", "Chunk ID: 77b0\nWall time: 1.4 seconds"],
    [
      { stdout: "no", durationMs: 4 },
      { durationMs: 9, stdout: "no" },
    ],
  ])("leaves out the drift from %j to %j", (a, b) => expect(areAlike(bash("t", a), bash("t", b))).toBe(true));

  it.each([
    ["3 failed, 9 passed in 1.0s", "2 failed, 10 passed in 1.0s"],
    ["3 skipped", "2 skipped"],
    ["a.ts:10:12: error", "a.ts:11:12: error"],
    ["expected 1 to be 2", "expected 3 to be 2"],
    ["41% done", "42% done"],
    ["wrote /tmp/part1.txt", "wrote /tmp/part2.txt"],
    [{ exitCode: 1 }, { exitCode: 0 }],
  ])("keeps the progress from %j to %j", (a, b) => expect(areAlike(bash("t", a), bash("t", b))).toBe(false));

  it("leaves out a call's description and timeout, but not what it writes", () => {
    expect(areAlike(bash("t", "", { description: "Test" }), bash("t", "", { description: "Again", timeout: 9 }))).toBe(
      true,
    );
    const edit = (new_string) => ({ tool: "Edit", input: { file_path: "a", new_string }, result: "ok" });
    expect(areAlike(edit("100ms"), edit("200ms"))).toBe(false);
    const note = (description) => ({ tool: "add_note", input: { description }, result: "ok" });
    expect(areAlike(note("one"), note("two"))).toBe(false);
  });

  it("holds none of the call's text, and comes with a label", () => {
    const { finished } = makeActions();
    expect([finished(bash("npm test")), finished(read("a.ts"))]).toEqual([
      { type: "activity", fingerprint: expect.stringMatching(/^[0-9a-f]{8}$/), label: "npm test" },
      { type: "activity", fingerprint: expect.stringMatching(/^[0-9a-f]{8}$/), label: "Read a.ts" },
    ]);
  });

  it.each([
    [bash("sleep 30 && gh pr checks"), false],
    [bash("/bin/bash -lc 'sleep 5'"), false],
    [bash("until curl -s localhost; do sleep 1; done"), false],
    [{ tool: "TaskOutput", input: { task_id: "b1" }, result: "running" }, false],
    [{ tool: "write_stdin", input: { session_id: 1, chars: "" }, result: "" }, false],
    [{ tool: "write_stdin", input: { session_id: 1, chars: "y\n" }, result: "" }, true],
    [bash("grep -rn sleep src"), true],
    [bash("grep -rn 'sleep 5' src"), true],
  ])("of %j repeats: %s", (call, repeats) => expect(areAlike(call, call)).toBe(repeats));
});

describe("compactions", () => {
  const files = Array.from({ length: 9 }, (_, index) => read(`${index}.ts`));
  const fingerprintsAfterFirst = (...rounds) => {
    const actions = makeActions();
    const events = rounds.flatMap((calls) => [...calls.map(actions.finished), actions.compacted()]);
    return events.slice(rounds[0].length).flatMap(({ fingerprint }) => fingerprint ?? []);
  };

  it("with the same reads between, in any order, are one action repeated", () => {
    const [first, ...rest] = fingerprintsAfterFirst(files, files.toReversed(), files);
    expect(rest).toEqual([first, first]);
  });

  it("with anything new between are not", () => {
    const fingerprints = fingerprintsAfterFirst(files, [...files, read("a")], [...files, read("b")]);
    expect(new Set(fingerprints).size).toBe(5);
  });

  it("hide no loop of a call that came before them", () => {
    const [, second, third] = fingerprintsAfterFirst([read("a")], [read("a"), read("a"), read("a")]);
    expect(second).toBe(third);
  });
});

it.each([
  ["Bash", { timeout: 120_000 }, 120_000],
  ["shell", { timeout_ms: 5_000 }, 5_000],
  ["Edit", {}, 120_000],
  ["Bash", {}, undefined],
  ["Bash", { timeout: 0 }, undefined],
  ["mcp__ci__build", { timeout: 600 }, undefined],
])("the budget of %s %j is %s", (tool, input, budget) => expect(budgetOf(tool, input)).toBe(budget));
