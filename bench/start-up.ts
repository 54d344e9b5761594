import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startHub } from "./hub-process.ts";
import { elapsedMs, quantile, type Row, type Side, scratchFolder } from "./row.ts";

const npm = (cwd: string, ...args: ReadonlyArray<string>): string =>
  execFileSync("npm", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });

const wholeProcess =
  (env: NodeJS.ProcessEnv, ...args: ReadonlyArray<string>): Side =>
  async () => {
    const samples: Array<number> = [];
    while (samples.length < 9) samples.push(await elapsedMs(() => execFileSync(process.execPath, args, { env })));
    return quantile(samples, 0.5);
  };

export const startUpRow: Row = {
  work: "runwarden status, installed, whole process",
  against: "node -e 0",
  measures: "cost",
  unit: "ms",
  target: 5,
  setUp: async (resources) => {
    const host = scratchFolder(resources);
    const tarball = npm(join(import.meta.dirname, ".."), "pack", "--pack-destination", host)
      .trim()
      .split("\n")
      .at(-1);
    writeFileSync(join(host, "package.json"), "{}");
    npm(host, "install", "--prefer-offline", `./${tarball}`);
    const bin = join(host, "node_modules/.bin/runwarden");
    const { env } = await startHub(resources, bin);
    return [wholeProcess(env, bin, "status"), wholeProcess(env, "-e", "0")];
  },
};
