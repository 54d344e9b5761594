import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startHub } from "./hub-process.ts";
import { elapsedMs, quantile, type Row, type Side, scratchFolder } from "./row.ts";

const npm = (cwd: string, ...args: ReadonlyArray<string>): string =>
  execFileSync("npm", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });

/** A new project that has installed the packed package. */
const installedHost = (resources: AsyncDisposableStack): string => {
  const host = scratchFolder(resources);
  const packed = npm(join(import.meta.dirname, ".."), "pack", "--pack-destination", host);
  writeFileSync(join(host, "package.json"), "{}");
  npm(host, "install", "--prefer-offline", `./${packed.trim().split("\n").at(-1)}`);
  return host;
};

const medianOf =
  (count: number, sample: Side): Side =>
  async () => {
    const samples: Array<number> = [];
    while (samples.length < count) samples.push(await sample());
    return quantile(samples, 0.5);
  };

const wholeProcess = (env: NodeJS.ProcessEnv, ...args: ReadonlyArray<string>): Side =>
  medianOf(9, () => elapsedMs(() => execFileSync(process.execPath, args, { env })));

/** Timed inside a new process, since Node's own start on both sides would flatter the ratio. */
const importing = (host: string, entry: string): Side => {
  const program = `const began = performance.now(); await import("${entry}"); console.log(performance.now() - began);`;
  const args = ["--input-type=module", "--eval", program];
  return medianOf(3, () => Number(execFileSync(process.execPath, args, { cwd: host, env: {}, encoding: "utf8" })));
};

export const startUpRows: ReadonlyArray<Row> = [
  {
    work: "runwarden status, installed, whole process",
    against: "node -e 0",
    measures: "cost",
    unit: "ms",
    target: 5,
    setUp: async (resources) => {
      const bin = join(installedHost(resources), "node_modules/.bin/runwarden");
      const { env } = await startHub(resources, bin);
      return [wholeProcess(env, bin, "status"), wholeProcess(env, "-e", "0")];
    },
  },
  {
    work: 'import "runwarden", installed',
    against: 'import "runwarden/supervisor"',
    measures: "cost",
    unit: "ms",
    target: 1.5,
    setUp: async (resources) => {
      const host = installedHost(resources);
      return [importing(host, "runwarden"), importing(host, "runwarden/supervisor")];
    },
  },
];
