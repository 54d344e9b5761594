/**
 * What changed in a repository between two moments. Uncommitted content goes into an index and an object store of our
 * own, in a scratch folder, so nothing is written to the repository.
 */
import { constants } from "node:fs";
import { access, lstat } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  changedFiles,
  pathsToRead,
  readCommits,
  readLineCounts,
  readStatus,
  recordsOf,
  type Snapshot,
  type Stamp,
  type Status,
} from "@runwarden/work-report/git";
import { evidenceLimits } from "@runwarden/work-report/internal";
import type { Evidence } from "@runwarden/work-report/plain";
import { type Environment, type GitOptions, git, gitIfAny } from "./git.ts";

export interface Repository {
  readonly root: string;
  readonly env: Environment;
  /** An empty folder, which must last until the second look is over. */
  readonly scratch: string;
}

export interface Baseline {
  readonly before: Snapshot & { readonly tree: string };
  /** The commits that HEAD, a branch or a tag had. */
  readonly known: ReadonlyArray<string>;
}

type Look = GitOptions & { readonly signal: AbortSignal };

const stampsAtOnce = 256;
/** Counting lines reads both versions of every file. */
const mostFilesCounted = 5_000;

/** A partial clone would fetch what it lacks, and a filter is a program that the repository chose. */
const quietSettings = async (options: GitOptions): Promise<Array<string>> => {
  const keys = recordsOf(await gitIfAny(["config", "-z", "--name-only", "--get-regexp", "^filter\\."], options));
  const filters = new Set(keys.map((key) => key.slice(0, key.lastIndexOf("."))));
  const unfiltered = [...filters].flatMap((name) => [`${name}.clean=`, `${name}.process=`, `${name}.required=false`]);
  return [...unfiltered, "protocol.allow=never", "core.bigFileThreshold=4m"];
};

const isReadable = (file: Buffer): Promise<boolean> =>
  access(file, constants.R_OK).then(
    () => true,
    () => false,
  );

const stampOf = async (root: string, path: string, status: Status): Promise<Stamp> => {
  const { deleted = false, submodule = "" } = status.dirty.get(path) ?? {};
  const file = Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const found = deleted ? undefined : await lstat(file, { bigint: true }).catch(() => undefined);
  if (!found) return { version: "gone", bytes: 0, gone: true };
  const written = `${found.ino} ${found.size} ${found.mtimeNs} ${found.ctimeNs}`;
  if (found.isDirectory()) return { version: `${written} ${submodule}`, bytes: undefined, gone: false };
  const hasContent = found.isSymbolicLink() || (found.isFile() && (await isReadable(file)));
  return { version: written, bytes: hasContent ? Number(found.size) : undefined, gone: false };
};

const stampAll = async (paths: ReadonlyArray<string>, status: Status, look: Look): Promise<Map<string, Stamp>> => {
  const stamps = new Map<string, Stamp>();
  for (let start = 0; start < paths.length; start += stampsAtOnce) {
    if (look.signal.aborted) throw new Error("too many files are uncommitted");
    const batch = paths.slice(start, start + stampsAtOnce);
    await Promise.all(batch.map(async (path) => stamps.set(path, await stampOf(look.cwd, path, status))));
  }
  return stamps;
};

/** The last commit's tree, with these paths as they are now. */
const treeOf = async ({ head, read, stamps }: Snapshot, scratch: string, look: Look): Promise<string> => {
  if (head !== undefined && read.size === 0) return head;
  const env = { ...look.env, GIT_INDEX_FILE: join(scratch, "index") };
  const plainIndex = ["core.splitIndex=false", "core.sparseCheckout=false", "core.safecrlf=false"];
  const own = { ...look, env, settings: [...(look.settings ?? []), ...plainIndex] };
  const update = (flags: ReadonlyArray<string>, paths: ReadonlyArray<string>): Promise<string> =>
    git(["update-index", ...flags, "-z", "--stdin"], { ...own, input: paths.map((path) => `${path}\0`).join("") });
  const gone = [...read].filter((path) => stamps.get(path)?.gone);
  const present = [...read].filter((path) => !stamps.get(path)?.gone);
  await git(["read-tree", head ?? "--empty"], own);
  if (gone.length > 0) await update(["--force-remove"], gone);
  if (present.length > 0) await update(["--add", "--remove", "--replace"], present);
  return git(["write-tree", "--missing-ok"], own);
};

const takeSnapshot = async (scratch: string, look: Look, earlier?: Status): Promise<Snapshot & { tree: string }> => {
  const listing = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];
  const status = readStatus(await git(["status", ...listing], look));
  const stamps = await stampAll([...new Set([...status.dirty.keys(), ...(earlier?.dirty.keys() ?? [])])], status, look);
  const snapshot = { ...status, stamps, read: pathsToRead(status.dirty, stamps) };
  return { ...snapshot, tree: await treeOf(snapshot, scratch, look) };
};

/** What `head` gained, apart from the commits that some branch or tag had before. */
const newCommits = async (head: string | undefined, known: ReadonlyArray<string>, look: Look): Promise<Evidence> => {
  if (head === undefined || known.includes(head)) return { commits: [] };
  const range = { ...look, input: [head, ...known.map((id) => `^${id}`), ""].join("\n") };
  const list = (...flags: Array<string>): Promise<string> =>
    git(["rev-list", "--ignore-missing", ...flags, "--stdin"], range);
  const newest = await list(`--max-count=${evidenceLimits.commits}`, "--encoding=UTF-8", "--format=subject %s");
  return readCommits(newest, Number(await list("--count")));
};

const lookUntil = async ({ root, env, scratch }: Repository, signal: AbortSignal): Promise<Look> => {
  const plain = { cwd: root, env, signal };
  const objects = resolve(root, await git(["rev-parse", "--git-path", "objects"], plain));
  // In quotation marks, a path may hold the colon that parts this list.
  const stores = { GIT_OBJECT_DIRECTORY: scratch, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  return { ...plain, env: { ...env, ...stores }, encoding: "latin1", settings: await quietSettings(plain) };
};

/** The first look. Like the second, it rejects with the cause in words. */
export const takeBaseline = async (repository: Repository, signal: AbortSignal): Promise<Baseline> => {
  const look = await lookUntil(repository, signal);
  const before = await takeSnapshot(repository.scratch, look);
  const tips = await git(["rev-parse", "--branches", "--tags", "--remotes"], look);
  return { before, known: [before.head ?? "", ...tips.split("\n")].filter(Boolean) };
};

export const changesSince = async (
  { before, known }: Baseline,
  repository: Repository,
  signal: AbortSignal,
): Promise<Evidence> => {
  const look = await lookUntil(repository, signal);
  const after = await takeSnapshot(repository.scratch, look, before);
  const diff = (format: string): Promise<string> =>
    git(
      ["diff-tree", "-r", "-z", "--no-renames", "--no-ext-diff", "--no-textconv", format, before.tree, after.tree],
      look,
    );
  const differing = before.tree === after.tree ? [] : recordsOf(await diff("--name-only"));
  const counted = differing.length > 0 && differing.length <= mostFilesCounted;
  return {
    folderRead: true,
    ...(before.head && { headBefore: before.head }),
    ...(after.head && { headAfter: after.head }),
    ...(await newCommits(after.head, known, look)),
    ...changedFiles(before, after, differing, readLineCounts(counted ? await diff("--numstat") : "")),
  };
};
