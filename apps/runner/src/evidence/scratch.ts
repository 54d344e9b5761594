/**
 * The scratch folders of one agent's looks, in the runner's home. One that a crash leaves behind holds a run's first
 * look: that run takes it up if it is resumed, and any other run deletes it.
 */
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { Baseline } from "./repository-changes.ts";

/** Whose look it is, and at what. */
export interface Purpose {
  readonly run: string;
  readonly root: string;
}

const inUse = new Set<string>();

const baselineFile = (scratch: string): string => join(scratch, "baseline");

const leftBehind = async (folder: string): Promise<Array<string>> => {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => name.startsWith("look-"))
    .map((name) => join(folder, name))
    .filter((scratch) => !inUse.has(scratch));
};

export const removeScratch = async (scratch: string): Promise<void> => {
  await rm(scratch, { recursive: true, force: true }).catch(() => {});
  inUse.delete(scratch);
};

export const newScratch = async (folder: string): Promise<string> => {
  await Promise.all((await leftBehind(folder)).map(removeScratch));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // The home may lie inside the repository.
  await writeFile(join(folder, ".gitignore"), "*\n");
  const scratch = await mkdtemp(join(folder, "look-"));
  inUse.add(scratch);
  return scratch;
};

export const keepBaseline = (scratch: string, purpose: Purpose, baseline: Baseline): Promise<void> =>
  writeFile(baselineFile(scratch), serialize({ ...purpose, baseline }));

/** Undefined if there is none, or the crash cut it short. */
export const takeUpScratch = async (
  folder: string,
  { run, root }: Purpose,
): Promise<{ readonly scratch: string; readonly baseline: Baseline } | undefined> => {
  for (const scratch of await leftBehind(folder)) {
    const kept = await readFile(baselineFile(scratch))
      .then(deserialize)
      .catch(() => undefined);
    if (kept?.run !== run || kept.root !== root) continue;
    inUse.add(scratch);
    return { scratch, baseline: kept.baseline };
  }
  return undefined;
};
