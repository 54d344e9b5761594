import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { realEngine } from "../engines/real-engine.ts";
import { startModel } from "../engines/scripted-model.ts";

it.each([
  ["codex", ["exec", "--skip-git-repo-check"]],
  ["claude", ["-p"]],
  ["opencode", ["run"]],
])("%s follows the script, and its shell finds no engine but itself", async (name, args) => {
  const model = await startModel();
  const engine = realEngine(name, model);
  onTestFinished(model.close);
  onTestFinished(engine.remove);
  model.on("Look around", { shell: "type -aP codex claude opencode > found.txt" }, { say: "Looked." });

  const running = promisify(execFile)(engine.program, [...args, "Look around"], { cwd: engine.dir, env: engine.env });
  running.child.stdin.end();

  expect((await running).stdout).toContain("Looked.");
  expect(readFileSync(join(engine.dir, "found.txt"), "utf8")).toBe(`${engine.env.PATH}/${name}\n`);
  expect(model.timesSeen("Look around")).toBe(1);
});
