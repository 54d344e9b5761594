/** Whether an agent's folder and program are there. */
import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { delimiter, resolve } from "node:path";

type Environment = Readonly<Record<string, string | undefined>>;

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
