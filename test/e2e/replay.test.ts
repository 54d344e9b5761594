import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { machine } from "./fixture.ts";

const line = (minute, type, content) =>
  JSON.stringify({ type, message: { content }, timestamp: `2026-01-31T10:${minute}:00.000Z` });
const hang = [line("00", "user", "Fix it"), line("20", "assistant", "Done.")].join("\n");

const withSessions = (settings) => {
  const box = machine(settings);
  mkdirSync(join(box.dir, "logs", "project"), { recursive: true });
  writeFileSync(join(box.dir, "logs", "project", "a.jsonl"), `\uFEFF${hang}`);
  writeFileSync(join(box.dir, "logs", "history.jsonl"), '{"display":"hello"}\n');
  return box;
};

it("replays a folder, and says what the owner's policy changes", async () => {
  const box = withSessions({ config: { policy: { quietAfterMs: 1_800_000 } } });
  const { code, stdout, stderr } = await box.cli(["replay", "logs"]);
  expect([code, stderr]).toEqual([0, "Skipped logs/history.jsonl: it is no recorded session.\n"]);
  expect(stdout).toMatch(
    /^1 turn in 1 session: 0 stalled.*20 min waiting for the model.*default limits would give 1 stalled/s,
  );
});

it("names each file that it cannot replay, and goes on to the rest", async () => {
  const { code, stdout, stderr } = await withSessions().cli(["replay", "--json", "gone", "logs/history.jsonl", "-"], {
    input: hang,
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^Cannot read gone: ENOENT.*\nlogs\/history.jsonl is not a session log/);
  expect(JSON.parse(stdout)).toEqual({
    file: "-",
    turn: 1,
    startedAt: "2026-01-31T10:00:00.000Z",
    endedAt: "2026-01-31T10:20:00.000Z",
    stalled: true,
    repeating: false,
    unknown: false,
  });
});

it("is where check sends a session log", async () => {
  const { code, stderr } = await withSessions().cli(["check", "logs/project/a.jsonl"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("runwarden replay")]);
});
