import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { machine } from "../../e2e/fixture.ts";

const timings = { heartbeatEveryMs: 300 };
const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

function firstTurnOf(transcript) {
  const file = join(import.meta.dirname, `../../../packages/engine-protocols/test/transcripts/${transcript}.jsonl`);
  const lines = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).out ?? []);
  return jsonLines(lines.slice(0, lines.findIndex(({ type }) => type === "result") + 1));
}

const review = `${"Looks wrong: `a < b`, héllo.\n".repeat(4_000)}Do not merge.`;
const command = { id: "item_0", type: "command_execution", command: "npm test" };
const codexBegins = [{ type: "thread.started", thread_id: "t" }, { type: "turn.started" }];
const codexTurn = jsonLines([
  ...codexBegins,
  { type: "item.started", item: { ...command, status: "in_progress" } },
  { type: "item.completed", item: { ...command, aggregated_output: "", exit_code: 1, status: "failed" } },
  { type: "item.completed", item: { id: "item_1", type: "agent_message", text: review } },
  { type: "turn.completed", usage: { input_tokens: 100, cached_input_tokens: 0, output_tokens: 20 } },
]);

it("tells a command that prints from one that hangs, without reading its output", async () => {
  const box = machine({ config: { timings, policy: { longQuietMs: 2_500 } } });
  await box.up("--no-runner");
  box.start(["run", "--title", "busy", "--", "sh", "-c", "while :; do echo step; sleep 0.2; done"]);
  await box.until(({ runs }) => runs.length === 1);
  box.start(["run", "--title", "hung", "--", "sleep", "60"]);
  const runs = await box.until(({ runs }) => runs.find(({ title }) => title === "hung")?.needsYou && runs);
  expect(runs.find(({ title }) => title === "busy").needsYou).toBe(process.platform !== "linux");
});

it("passes an engine's output through whole, and ends the run as its turn did", async () => {
  const box = machine();
  await box.up("--no-runner");
  const printed = {
    done: ["codex", `not JSON\n${codexTurn}`],
    cut: ["codex", jsonLines(codexBegins)],
    limited: ["claude", firstTurnOf("claude-usage-limit")],
    prose: ["claude", "All done."],
  };
  await Promise.all(
    Object.entries(printed).map(async ([title, [format, input]]) => {
      const ended = await box.cli(["run", "--format", format, "--title", title, "--", "cat"], { input });
      expect(ended).toMatchObject({ code: 0, stdout: input });
    }),
  );
  const runs = Object.fromEntries((await box.json("runs")).map((run) => [run.title, run]));
  expect(runs).toMatchObject({
    done: { status: "completed" },
    cut: { status: "failed", outcome: expect.stringContaining("never ended") },
    limited: { status: "failed", outcome: expect.stringContaining("usage-limit") },
    prose: { status: "failed", outcome: expect.stringContaining("stream-json") },
  });
  expect(await box.json("show", runs.done.id)).toMatchObject({ answer: review, usage: { tokens: 120 } });
  expect(await box.ok("logs", runs.done.id)).toMatch(/ began\n.* said\n {2}│ Looks wrong/s);
});

it("keeps the usage of a run whose hub is away", async () => {
  const box = machine();
  await (await box.up("--no-runner")).stop();
  await box.cli(["run", "--format", "codex", "--", "cat"], { input: codexTurn });
  await box.up("--no-runner");
  await box.until(({ runs }) => runs[0]?.status === "completed");
  const [{ id }] = await box.json("runs");
  await expect.poll(async () => (await box.json("show", id)).usage, { timeout: 20_000 }).toMatchObject({ tokens: 120 });
});

it("stalls an engine that hangs while it prints, and one that stays after its result", async () => {
  const box = machine({ config: { timings, policy: { quietAfterMs: 1_500 } } });
  await box.up("--no-runner");
  writeFileSync(join(box.dir, "begins"), jsonLines(codexBegins));
  writeFileSync(join(box.dir, "turn"), codexTurn);
  const run = (script) => box.start(["run", "--format", "codex", "--", "sh", "-c", script]);
  run(`cat begins; while :; do echo '{"type":"error","message":"Reconnecting..."}'; sleep 0.2; done`);
  run("cat turn; sleep 60");
  const leaves = run("cat turn; sleep 60 2>&- &");
  expect(await leaves.ended).toMatchObject({ code: 0, stdout: codexTurn });
  process.kill(-leaves.pid, "SIGKILL");
  await box.until(({ runs }) => runs.filter(({ reason }) => reason === "no_activity").length === 2);
});

it("reads the output of an agent's command in a format, until that is cleared", async () => {
  const box = machine();
  await box.up();
  writeFileSync(join(box.dir, "turn"), codexTurn);
  expect((await box.cli(["agent", "add", "a", "--engine", "codex", "--format", "codex"])).code).toBe(2);
  await box.ok("agent", "add", "a", "--engine", "command", "--format", "codex", "--", "cat", "turn");
  expect((await box.json("delegate", "a", "Review", "--wait")).answer).toBe(review);
  await box.ok("agent", "set", "a", "--format", "");
  expect((await box.json("delegate", "a", "Review", "--wait")).answer.trim()).toBe(codexTurn.trim());
});
