import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Evidence, workVerdict } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import { describe, expect, it, vi } from "vitest";
import { whyNotCheck } from "../src/agent-config.ts";
import { shellCheck } from "../src/evidence/check.ts";
import { gatherIn, inWorkFolder } from "../src/evidence/work-folder.ts";
import { addWorktree, removeWorktree } from "../src/evidence/worktree.ts";
import { makeLauncher } from "../src/launch.ts";
import { alive, scratchFolder } from "./scratch.ts";

const env = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "A",
  GIT_AUTHOR_EMAIL: "a@example.com",
  GIT_COMMITTER_NAME: "A",
  GIT_COMMITTER_EMAIL: "a@example.com",
};
const sh = (cwd, script) =>
  execFileSync("/bin/sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();

const repository = (script = "") => {
  const dir = join(scratchFolder(), "the: répo");
  mkdirSync(dir);
  sh(dir, `git init -qb main; seq 5 >a; seq 5 >b; mkdir src; seq 3 >src/c; git add .; git commit -qm first; ${script}`);
  return dir;
};

const look = (dir, env, scratchIn = scratchFolder(), wanted = { run: "r", afterCrash: false }) =>
  gatherIn({ dir, env, scratchIn }, wanted);

const evidenceOf = async (dir, work, variables = env) => {
  const { finish } = await look(dir, variables);
  if (typeof work === "string") sh(dir, work);
  else work();
  return Schema.decodeUnknownSync(Evidence)(await finish());
};
const linesOf = ({ files }) =>
  files.map(({ path, added, removed }) => (added === undefined ? path : `${path} +${added} -${removed}`)).sort();

const contentsOf = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), "base64")]);

describe("evidence", () => {
  it("lists commits and files, committed or not, apart from the changes that were there before", async () => {
    const dir = repository("echo mine >>a; echo mine >>b; git add b; echo mine >notes");
    const headBefore = sh(dir, "git rev-parse HEAD");
    const evidence = await evidenceOf(dir, "seq 2 >src/c; git commit -qm 'Trim ç' src/c; seq 2 >>a; seq 4 >new");
    const headAfter = sh(dir, "git rev-parse HEAD");
    expect(evidence).toMatchObject({ folderRead: true, headBefore, headAfter, uncommitted: 2 });
    expect(evidence.commits).toEqual([{ id: headAfter, subject: "Trim ç" }]);
    expect(linesOf(evidence)).toEqual(["a +2 -0", "new +4 -0", "src/c +0 -1"]);
  });

  it("takes up a resumed run's first look after a crash, and deletes any other run's", async () => {
    const dir = repository("echo mine >>a");
    const [before, resumed, other] = [scratchFolder(), join(dir, ".state"), scratchFolder()];
    const lost = await look(dir, env, before);
    for (const copy of [resumed, other]) cpSync(before, copy, { recursive: true });
    await lost.finish();
    sh(dir, "seq 2 >>a");

    const again = await look(dir, env, resumed, { run: "r", afterCrash: true });
    sh(dir, "seq 4 >new");
    expect([again.fromBeforeCrash, linesOf(await again.finish())]).toEqual([true, ["a +2 -0", "new +4 -0"]]);
    const next = await look(dir, env, other, { run: "next", afterCrash: true });
    expect([next.fromBeforeCrash, linesOf(await next.finish())]).toEqual([false, []]);
    expect([resumed, other].map((folder) => readdirSync(folder))).toEqual([[".gitignore"], [".gitignore"]]);
  });

  it.each([
    ["a file that is written again unchanged", "echo x >>a", "cp a t; mv t a; touch b", [], 0],
    ["the owner's change, thrown away", "echo x >>a", "git checkout -q a", ["a +0 -1"], 0],
    ["the owner's untracked file, deleted", "echo x >n", "rm n", ["n +0 -1"], 0],
    ["the owner's change, only committed", "echo x >>a", "git commit -qam x", [], 0],
    ["a move", "", "git mv a z", ["a +0 -5", "z +5 -0"], 2],
    ["a file that became a folder", "", "rm a; mkdir a; echo x >a/x", ["a +0 -5", "a/x +1 -0"], 2],
    ["a folder that became a link", "", "mv src s; ln -s s src", ["s/c +3 -0", "src +1 -0", "src/c +0 -3"], 3],
    ["a binary file", "", "printf '\\0\\1' >bin", ["bin"], 1],
    ["a huge file that was there", "head -c 5000000 /dev/zero >big", "true", [], 0],
    ["a huge file that grew", "head -c 5000000 /dev/zero >big", "echo x >>big", ["big"], 1],
    ["a repository inside", "", "git init -q inner; echo x >inner/x", ["inner/"], 1],
    ["an ignored file", "echo out >.gitignore", "echo x >out", [], 0],
    ["a split index", "git config core.splitIndex true; git update-index --split-index", "echo x >>a", ["a +1 -0"], 1],
    ["a sparse checkout", "git sparse-checkout set --sparse-index none", "echo x >>a", ["a +1 -0"], 1],
    [
      "a conflict",
      "git checkout -qb other; echo x >>a; git commit -qam x; git checkout -q main; echo y >>a; git commit -qam y",
      "git merge other || true",
      ["a +4 -0"],
      1,
    ],
  ])("reads %s", async (_, before, work, lines, uncommitted) => {
    const evidence = await evidenceOf(repository(before), work);
    expect(evidence.whyNotRead).toBeUndefined();
    expect([linesOf(evidence), evidence.uncommitted]).toEqual([lines, uncommitted]);
  });

  it("reads a repository's first commit, from a subfolder", async () => {
    const dir = scratchFolder();
    sh(dir, "git init -q; mkdir sub");
    const evidence = await evidenceOf(
      join(dir, "sub"),
      "echo x >x; git add x; git commit -q --allow-empty-message -m ''",
    );
    expect(evidence).toMatchObject({ commits: [{ subject: "" }], files: [{ path: "sub/x", added: 1 }] });
    expect(evidence).not.toHaveProperty("headBefore");
  });

  it("does not count the commits of a branch that the run only switched to", async () => {
    const dir = repository("git checkout -qb old; git commit -q --allow-empty -m old; git checkout -q main");
    const { commits } = await evidenceOf(dir, "git checkout -q old; git commit -q --allow-empty -m new");
    expect(commits.map(({ subject }) => subject)).toEqual(["new"]);
  });

  it("leaves every byte of the repository as it was, and runs none of its programs", async () => {
    const ran = join(scratchFolder(), "ran");
    const dir = repository(`echo x >>a; git stash -q; echo y >>b; git add b; echo z >>b; echo n >n; touch src/c
      printf '#!/bin/sh\\necho $0 >>${ran}\\n' >.git/spy; chmod +x .git/spy; cp .git/spy .git/hooks/post-index-change
      echo '* filter=spy diff=spy' >.git/info/attributes; git config filter.spy.required true
      for key in core.fsmonitor diff.external diff.spy.textconv filter.spy.clean; do git config $key .git/spy; done`);
    const original = contentsOf(dir);
    const { finish } = await look(dir, env);
    expect(contentsOf(dir)).toEqual(original);
    writeFileSync(join(dir, "a"), "new\n");
    const worked = contentsOf(dir);
    expect(linesOf(await finish())).toEqual(["a +1 -5"]);
    expect(contentsOf(dir)).toEqual(worked);
    expect(existsSync(ran)).toBe(false);
    sh(dir, "git status || true");
    expect(existsSync(ran)).toBe(true);
  });

  it("keeps odd names as text", async () => {
    const dir = repository();
    const names = ["--help", "$(touch x)", "a b\tc\nd", '"q"', ":(top)*", "日本語", "\u001b[2J", " edge "];
    const { files } = await evidenceOf(dir, () => {
      for (const name of names) writeFileSync(join(dir, name), "x\n");
    });
    expect(files.toSorted((a, b) => names.indexOf(a.path) - names.indexOf(b.path))).toEqual(
      names.map((path) => ({ path, added: 1, removed: 0 })),
    );
  });

  it.runIf(process.platform === "linux")("reads a file whose name is not UTF-8", async () => {
    expect(linesOf(await evidenceOf(repository(), `echo x >"$(printf 'caf\\351')"`))).toEqual(["caf\ufffd +1 -0"]);
  });

  it("counts what it does not list", async () => {
    const dir = repository("mkdir old; cd old; seq 2100 | xargs touch");
    const evidence = await evidenceOf(dir, "mkdir new; cd new; seq 600 | xargs touch");
    expect([evidence.files.length, evidence.moreFiles, evidence.uncommitted]).toEqual([500, 100, 600]);
  });

  it.each([
    ["no repository", scratchFolder, "true", env, /not a git repository/],
    ["no folder", () => join(scratchFolder(), "gone"), () => {}, env, /folder is gone/],
    ["no git", repository, "true", { PATH: "/nowhere" }, /git is not installed/],
    ["a broken index", repository, "echo junk >.git/index", env, /index/],
    ["an ignored folder", () => join(repository("mkdir out; echo out >.gitignore"), "out"), "touch x", env, /ignores/],
  ])("says so when there is %s, and does not say that nothing changed", async (_, folder, work, variables, why) => {
    const evidence = await evidenceOf(folder(), work, variables);
    expect(evidence).toEqual({ folderRead: false, whyNotRead: expect.stringMatching(why) });
    expect(workVerdict(evidence).caveats).toEqual([]);
  });

  it("marks runs that overlap in one repository, and no others", async () => {
    const dir = repository("git worktree add -q ../own");
    const runs = [await look(dir, env), await look(join(dir, "src"), env), await look(join(dir, "../own"), env)];
    const shared = [];
    for (const { finish } of runs) shared.push((await finish()).sharedFolder);
    shared.push((await evidenceOf(dir, "true")).sharedFolder);
    expect(shared).toEqual([true, true, undefined, undefined]);
  });
});

describe("the check", () => {
  const start = (check, signal = new AbortController().signal) => {
    const [home, dir] = [scratchFolder(), scratchFolder()];
    const launcher = makeLauncher({ home, env: { ...env, RUNWARDEN_TOKEN: "owner" } });
    const config = { name: "api", engine: "claude", dir, check, env: { OWN: "own" } };
    const pid = () => vi.waitFor(() => Number(/\d+/.exec(readFileSync(join(dir, "pid"), "utf8"))[0]), 10_000);
    return { home, pid, result: shellCheck(config, launcher).run(signal) };
  };

  it.each([
    ['cat; echo "$OWN,$RUNWARDEN_TOKEN"', { ended: "passed", exitCode: 0, output: "own," }],
    ["echo a; echo b >&2; echo c; exit 3", { ended: "failed", exitCode: 3, output: "a\nb\nc" }],
    ["echo 'open", { ended: "failed", output: expect.stringMatching(/syntax|unexpected/i) }],
    ["kill -9 $$", { ended: "failed", output: "The check was ended by SIGKILL." }],
    ["no-such-program", { ended: "could_not_run", exitCode: 127, output: expect.stringContaining("not found") }],
    ["yes", { ended: "could_not_run", output: expect.stringMatching(/printed more than \d+ characters.$/) }],
    ["seq 100000; exit 1", { ended: "failed", output: expect.stringMatching(/^[\d\n]{7993}\n100000$/) }],
  ])("runs %j", async (command, expected) => expect(await start(command).result).toMatchObject(expected));

  it("does not pass when it is stopped, though it then exits with 0, and leaves no process", async () => {
    const cancel = new AbortController();
    const { pid, result } = start("trap 'exit 0' TERM; (sleep 600 & echo $! >pid); sleep 600 & wait", cancel.signal);
    const orphan = await pid();
    cancel.abort();
    expect((await result).ended).toBe("could_not_run");
    expect(await alive(orphan)).toEqual([]);
  });

  it("ends a server that it left behind", async () => {
    const { pid, result } = start("sleep 600 & echo $! >pid");
    expect((await result).ended).toBe("passed");
    expect(await alive(await pid())).toEqual([]);
  });

  it("is a leftover to the next runner, and does not pass when that one ends it", async () => {
    const { home, result } = start("sleep 600");
    const next = makeLauncher({ home, env });
    await vi.waitFor(async () => (await next.leftover({ name: "api" })).stop(0), 10_000);
    expect((await result).ended).toBe("failed");
  });

  it.each([
    [{ check: " " }, /blank/],
    [{ checkTries: 0 }, /need a check/],
    [{ check: "true", pane: "%1" }, /terminal/],
    [{ check: "true", engine: "command", checkTries: 1 }, /runs once/],
  ])("is refused as %j", (fields, why) => expect(whyNotCheck({ engine: "claude", ...fields })).toMatch(why));
});

describe("a worktree", () => {
  const added = async () => {
    const [home, main] = [scratchFolder(), repository("echo .env >.git/info/exclude")];
    const asked = { name: "api", engine: "claude", dir: join(main, "src") };
    return { home, main, asked, config: await addWorktree(home, asked, env) };
  };

  it("is the same place on a branch of the agent's own, which its readiness names", async () => {
    const { home, config } = await added();
    const engine = inWorkFolder({ input: "turns" }, config, makeLauncher({ home, env }));
    const folder = join(home, "worktrees/api/src");
    expect(await engine.readiness()).toEqual({ engineState: "ready", folder, branch: "runwarden/api" });
    expect(existsSync(join(folder, "c"))).toBe(true);
  });

  it("goes, with its branch, once its work is merged", async () => {
    const { main, config } = await added();
    sh(config.dir, "echo x >>c; git commit -qam x");
    sh(main, "git merge -q runwarden/api");
    expect(await removeWorktree(config, env)).toBeUndefined();
    expect([existsSync(config.worktree.path), sh(main, "git branch")]).toEqual([false, "* main"]);
  });

  it.each([
    ["echo x >>c", /uncommitted/],
    ["git config status.showUntrackedFiles no; echo x >new", /uncommitted/],
    ["echo x >.env", /ignored/],
    ["echo x >>c; git commit -qam x", /not merged/],
    ["git checkout -q --detach; echo x >>c; git commit -qam x", /not merged/],
  ])("is kept after %j, and taken up again", async (work, why) => {
    const { home, asked, config } = await added();
    sh(config.dir, work);
    const contents = contentsOf(config.dir);
    expect(await removeWorktree(config, env)).toMatch(why);
    expect(await addWorktree(home, asked, env)).toEqual(config);
    expect(contentsOf(config.dir)).toEqual(contents);
  });

  it("keeps an unmerged branch whose folder was deleted, and checks it out again", async () => {
    const { home, asked, config } = await added();
    sh(config.dir, "echo x >new; git add new; git commit -qm x");
    rmSync(config.worktree.path, { recursive: true });
    expect(await removeWorktree(config, env)).toMatch(/^Kept the branch runwarden\/api/);
    await addWorktree(home, asked, env);
    expect(existsSync(join(config.dir, "new"))).toBe(true);
  });

  it("is refused outside a repository, and where another repository's is kept", async () => {
    const { home, asked } = await added();
    await expect(addWorktree(home, { ...asked, dir: scratchFolder() }, env)).rejects.toThrow(/not a git repository/);
    await expect(addWorktree(home, { ...asked, dir: repository() }, env)).rejects.toThrow(/in the way/);
  });
});
