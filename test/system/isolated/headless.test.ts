/** The real engines' headless commands under `run --format`, on the scripted model. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { machine } from "../../e2e/fixture.ts";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

const flags = {
  codex: ["exec", "--json", "--skip-git-repo-check"],
  claude: ["-p", "--output-format", "stream-json", "--verbose"],
};

it.each(["codex", "claude"])("records a run of %s, stalls one that hangs, and knows its version", async (name) => {
  const model = await startModel();
  const real = realEngine(name, model);
  onTestFinished(model.close);
  onTestFinished(real.remove);
  const review = "Two findings:\n\n  1. `a < b`\n\nDo not merge.";
  model.on("Judge the diff", { shell: "echo looked" }, { say: review });
  model.on("Hang for ever", { hang: true });
  const box = machine({ config: { policy: { quietAfterMs: 2_000 } } });
  await box.up("--no-runner");
  const run = (prompt) =>
    box.start(["run", "--format", name, "--", real.program, ...flags[name], prompt], { env: real.env, input: "" });

  const { code, stdout } = await run("Judge the diff").ended;
  expect([code, stdout]).toEqual([0, expect.stringContaining(JSON.stringify(review))]);
  const [{ id }] = await box.json("runs");
  const result = await box.json("show", id);
  expect(result).toMatchObject({ status: "completed", answer: review });
  expect(result.usage.tokens).toBeGreaterThan(0);
  expect(await box.ok("logs", id)).toMatch(/ began\n.* said\n/s);

  const hung = run("Hang for ever");
  await hung.says(/turn\.started|"init"/);
  const stalled = await box.until(({ runs }) => runs.find(({ reason }) => reason === "no_activity"));
  await box.ok("cancel", stalled.id);
  await hung.ended;
  expect((await box.json("show", stalled.id)).status).toBe("cancelled");

  const agents = [{ name, engine: name, dir: real.dir, env: real.env }];
  writeFileSync(join(box.home, "agents.json"), JSON.stringify({ agents }));
  expect((await box.cli(["doctor"])).stdout).toMatch(new RegExp(`${name} is [\\d.]+, the tested version`));
});
