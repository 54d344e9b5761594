/**
 * A family's mark, which each of its processes inherits twice. One copy is a variable. A daemon may clear or overwrite
 * its environment, so on Linux the other is its soft limit on file locks, which the kernel keeps and does not enforce.
 */
import { randomUUID } from "node:crypto";
import { programExists } from "../readiness.ts";
import { environmentOf, lockLimitsOf } from "./table.ts";

type Variables = Readonly<Record<string, string | undefined>>;

/** Node cannot set a limit. This program of util-linux does, and then becomes the one that it is given. */
const prlimit = "/usr/bin/prlimit";

/** A mark for one launch. */
export const newMark = (): string => randomUUID();

/** The mark is in the name, so that a family inside another carries both. */
const variableName = (mark: string): string => `RUNWARDEN_FAMILY_${mark.replaceAll("-", "")}`;

/** The last twelve digits of a UUID are random. */
const lockLimit = (mark: string): string => `${Number.parseInt(`1${mark.slice(-12)}`, 16)}`;

export interface Launch {
  readonly program: string;
  readonly args: ReadonlyArray<string>;
  readonly cwd: string;
  readonly env: Variables;
}

/** How to start the program that founds a family. One that is missing is left as it is, for `spawn` to say so. */
export const marked = async (mark: string, launch: Launch): Promise<Launch> => {
  const { program, args, cwd } = launch;
  const env = { ...launch.env, [variableName(mark)]: "1" };
  const takesLimit =
    (await lockLimitsOf(process.pid))?.hard === "unlimited" &&
    (await programExists(prlimit, cwd, env)) &&
    (await programExists(program, cwd, env));
  if (!takesLimit) return { ...launch, env };
  return { program: prlimit, args: [`--locks=${lockLimit(mark)}:`, "--", program, ...args], cwd, env };
};

/** Whether a process has one of these marks. False for one that is gone. */
export const hasMark = async (pid: number, marks: ReadonlyArray<string>): Promise<boolean> => {
  const [limits, environment] = await Promise.all([lockLimitsOf(pid), environmentOf(pid)]);
  return marks.some((mark) => limits?.soft === lockLimit(mark) || environment.includes(`${variableName(mark)}=`));
};
