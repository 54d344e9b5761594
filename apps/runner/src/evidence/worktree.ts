/** A git worktree and a branch of an agent's own, so that what changes there has one author. */
import { mkdir, realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type AgentConfig, isInTerminal } from "../agent-config.ts";
import { isFolder } from "../readiness.ts";
import { causeOf } from "../thrown.ts";
import { type Environment, type GitOptions, git, gitIfAny } from "./git.ts";

type Worktree = NonNullable<AgentConfig["worktree"]>;

const branchPrefix = "runwarden/";

const sharedGitFolder = async (options: GitOptions): Promise<string> =>
  realpath(resolve(options.cwd, await git(["rev-parse", "--git-common-dir"], options)));

const hasBranch = async (branch: string, options: GitOptions): Promise<boolean> =>
  (await gitIfAny(["rev-parse", "--verify", `refs/heads/${branch}`], options)) !== "";

/** A folder or a branch that was kept from an earlier agent of this name is taken up again, with its work. */
const checkOut = async ({ repository, path, branch }: Worktree, env: Environment): Promise<void> => {
  const main = { cwd: repository, env };
  if (await isFolder(path)) {
    const there = { cwd: path, env };
    const isRoot = (await gitIfAny(["rev-parse", "--show-toplevel"], there)) === path;
    if (isRoot && (await sharedGitFolder(there)) === (await sharedGitFolder(main))) return;
    throw new Error(`${path} is in the way; move it, or give the agent another name`);
  }
  if (!(await gitIfAny(["rev-parse", "--verify", "HEAD"], main))) throw new Error("the repository has no commit yet");
  // Git still lists a worktree whose folder was deleted by hand.
  await gitIfAny(["worktree", "remove", path], main);
  const target = (await hasBranch(branch, main)) ? [path, branch] : ["-b", branch, path, "HEAD"];
  await git(["worktree", "add", ...target], main);
};

/** The agent as it is to be stored: its `dir` is the same place in a worktree under `home`. Rejects with the cause. */
export const addWorktree = async (home: string, config: AgentConfig, env: Environment): Promise<AgentConfig> => {
  if (config.worktree) return config;
  try {
    if (isInTerminal(config)) throw new Error("you choose the folder of a program that you start in a terminal");
    const here = { cwd: config.dir, env };
    const repository = await git(["rev-parse", "--show-toplevel"], here);
    const folders = join(home, "worktrees");
    await mkdir(folders, { recursive: true, mode: 0o700 });
    const worktree = {
      repository,
      path: join(await realpath(folders), config.name),
      branch: branchPrefix + config.name,
    };
    await checkOut(worktree, env);
    const dir = resolve(worktree.path, await git(["rev-parse", "--show-prefix"], here));
    await mkdir(dir, { recursive: true });
    return { ...config, dir, worktree };
  } catch (cause) {
    throw new Error(`Could not give ${config.name} a worktree of ${config.dir}: ${causeOf(cause)}.`);
  }
};

/** Rejects, with the reason, unless all that the worktree and its branch hold is also somewhere else. */
const removeIfSpare = async ({ repository, path, branch }: Worktree, env: Environment): Promise<void> => {
  const main = { cwd: repository, env };
  const branchExists = await hasBranch(branch, main);
  const tips = branchExists ? [`refs/heads/${branch}`] : [];
  const folderExists = await isFolder(path);
  if (folderExists) {
    const there = { cwd: path, env };
    const status = await git(["status", "--porcelain", "--ignored", "--ignore-submodules=none"], there);
    if (/^[^!]/m.test(status)) throw new Error("there is uncommitted work");
    // Git would delete these without asking, and nothing says that they can be made again.
    if (status !== "") throw new Error("there are ignored files, which no commit holds");
    tips.push(await git(["rev-parse", "HEAD"], there));
  }
  const elsewhere = [`--exclude=${branchPrefix}*`, "--branches", `--exclude=*/${branchPrefix}*`, "--remotes"];
  const unmerged = tips.length > 0 && (await git(["rev-list", "-1", ...tips, "--not", ...elsewhere, "--"], main));
  if (unmerged) throw new Error("there are commits that are not merged");
  await (folderExists ? git : gitIfAny)(["worktree", "remove", path], main);
  if (branchExists) await git(["branch", "-D", branch], main);
};

/** Removes an agent's worktree and branch, or resolves to a sentence that says what was kept and why. */
export const removeWorktree = async ({ worktree }: AgentConfig, env: Environment): Promise<string | undefined> => {
  if (!worktree) return undefined;
  try {
    await removeIfSpare(worktree, env);
    return undefined;
  } catch (cause) {
    const folder = (await isFolder(worktree.path)) ? `the worktree ${worktree.path} and ` : "";
    return `Kept ${folder}the branch ${worktree.branch}: ${causeOf(cause)}.`;
  }
};
