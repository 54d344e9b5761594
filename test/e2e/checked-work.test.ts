import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { machine, quick } from "./fixture.ts";

async function hubWithRepository() {
  const box = machine({ config: quick });
  const dir = join(box.dir, "app");
  mkdirSync(dir);
  writeFileSync(join(box.dir, ".gitconfig"), "[user]\nname = Ada\nemail = ada@example.com\n");
  const git = (...args) => execFileSync("git", args, { cwd: dir, env: box.env, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  git("commit", "-q", "--allow-empty", "-m", "Start");
  await box.up();
  const add = (name, ...flags) =>
    box.cli(["agent", "add", name, "--engine", "command", "--dir", dir, ...flags, "--", "sh"]);
  return { box, dir, git, add };
}

it("verifies or refutes work in an agent's own worktree, and keeps that work when the agent is removed", async () => {
  const { box, dir, git, add } = await hubWithRepository();
  expect((await add("coder", "--worktree", "--check", "cat done.txt")).code).toBe(0);
  const worktree = join(box.home, "worktrees", "coder");
  await box.until(({ agents }) => agents[0].branch);
  expect(await box.ok("status")).toContain(`in ${worktree}, on runwarden/coder`);

  const claimed = await box.cli(["delegate", "coder", "echo All tests pass.", "--wait"]);
  expect(claimed).toMatchObject({
    code: 5,
    stdout: expect.stringMatching(/^Failed, refuted: .*\nAll tests pass\.\n$/),
  });
  const work =
    "echo yes > done.txt; printf '\\000' > logo.png; git add .; git commit -qm Finish; printf 'one\\n  two\\n'";
  const done = await box.cli(["delegate", "coder", work, "--wait"]);
  expect(done).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Completed, verified: `cat done.txt` passed. 1 commit, 2 files\none\n {2}two\n$/),
  });
  const [{ id }] = await box.json("runs");
  expect(await box.ok("show", id)).toMatch(
    /Commits\n.* Finish\n\nFiles\n {2}\+1 {2}-0 {2}done.txt\n {2}\+\? {2}-\? {2}logo.png\n\nCheck\n/,
  );
  expect(existsSync(join(dir, "done.txt"))).toBe(false);

  expect(await box.ok("agent", "remove", "coder")).toMatch(/Kept .*not merged/);
  expect(readFileSync(join(worktree, "done.txt"), "utf8")).toBe("yes\n");
  expect(git("log", "-1", "--format=%s", "runwarden/coder")).toBe("Finish\n");
});

it("leaves no worktree behind for a refused agent, and takes none from under another", async () => {
  const { box, git, add } = await hubWithRepository();
  expect((await add("coder", "--worktree", "--lead", "nobody")).code).toBe(1);
  expect(git("branch", "--list", "runwarden/*")).toBe("");

  await add("coder", "--worktree", "--check", "true", "--check-minutes", "2", "--recover");
  const worktree = join(box.home, "worktrees", "coder");
  await add("reviewer", "--dir", worktree);
  await box.ok("agent", "set", "coder", "--check", "", "--may-ask", "reviewer");
  const stored = JSON.parse(readFileSync(join(box.home, "agents.json"), "utf8")).agents.at(-1);
  expect(Object.keys(stored).sort()).toEqual(["command", "dir", "engine", "name", "worktree"]);
  expect(await box.ok("agent", "list")).toContain("may ask: reviewer; recovers");
  expect(await box.ok("agent", "remove", "coder")).toContain("reviewer works there");
  expect(existsSync(worktree)).toBe(true);
});
