import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished, vi } from "vitest";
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

it.each([
  ["codex", ["--no-daemon"]],
  ["claude", []],
])("%s's terminal interface starts with no dialog in the way", async (name, args) => {
  const model = await startModel();
  const { program, dir, home, env, remove } = realEngine(name, model);
  const tmux = (...words) => promisify(execFile)("tmux", ["-S", join(home, "tmux"), ...words], { cwd: dir, env });
  onTestFinished(model.close);
  onTestFinished(remove);
  onTestFinished(() => tmux("kill-server").then(() => {}));
  model.on("Greet", { say: "Good morning." });

  await tmux("new-session", "-d", program, ...args, "Greet");
  await vi.waitFor(async () => expect((await tmux("capture-pane", "-p")).stdout).toContain("Good morning."), 60_000);
});

it("hands out no engine where there is a second network interface", async () => {
  const fixture = JSON.stringify(join(import.meta.dirname, "../engines/real-engine.ts"));
  const script = `import(${fixture}).then(({ realEngine }) => realEngine("codex", { url: "" }))`;
  const shell = 'ip link add near type veth peer name far && exec node -e "$0"';
  await expect(promisify(execFile)("unshare", ["--net", "sh", "-c", shell, script])).rejects.toThrow(
    "Real engines run only where there is no network",
  );
});
