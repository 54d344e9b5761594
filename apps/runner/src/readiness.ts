import { execFile } from "node:child_process";
import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { delimiter, resolve } from "node:path";
import { promisify } from "node:util";

type Environment = Readonly<Record<string, string>>;

export const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );

const isProgram = (path: string): Promise<boolean> =>
  access(path, constants.X_OK).then(
    async () => !(await isFolder(path)),
    () => false,
  );

/** Looks where `spawn` would: a name on PATH, a path from the work folder. */
export const programExists = async (program: string, dir: string, env: Environment): Promise<boolean> => {
  const folders = program.includes("/") ? [""] : (env.PATH ?? "/usr/bin:/bin").split(delimiter);
  for (const folder of folders) if (await isProgram(resolve(dir, folder, program))) return true;
  return false;
};

/** `owner/repo` from an https, ssh or scp-style remote. A local path names no repository. */
export const repositoryOf = (remote: string): string | undefined =>
  /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[^/:]+:)([\w.-]{1,99}\/[\w.-]{1,100}?)(?:\.git)?\/?$/.exec(remote.trim())?.[1];

const rememberForMs = 60_000;

/** Asks git about each folder at most once a minute. */
export const makeRepositoryLookup = (): ((dir: string, env: Environment) => Promise<string | undefined>) => {
  const answers = new Map<string, { readonly at: number; readonly answer: Promise<string | undefined> }>();
  return (dir, env) => {
    const known = answers.get(dir);
    if (known && performance.now() - known.at < rememberForMs) return known.answer;
    const answer = promisify(execFile)("git", ["ls-remote", "--get-url"], { cwd: dir, env, timeout: 5_000 }).then(
      ({ stdout }) => repositoryOf(stdout),
      () => undefined,
    );
    answers.set(dir, { at: performance.now(), answer });
    return answer;
  };
};
