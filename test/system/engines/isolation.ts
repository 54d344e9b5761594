/** Keeps real engines away from the network, and tests away from any engine that the machine has of its own. */
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { installedNames } from "./install.ts";

/** Throws unless this process's network has loopback and nothing else. */
export const requireLoopbackOnly = (): void => {
  const interfaces = readFileSync("/proc/self/net/dev", "utf8").match(/[^\s:]+(?=:)/g) ?? [];
  const others = interfaces.filter((name) => name !== "lo");
  if (others.length === 0) return;
  throw new Error(
    `Real engines run only where there is no network, and this process has ${others.join(", ")}. ` +
      "Put the test in test/system/isolated and run: node test/system/engines/run-isolated.ts",
  );
};

/** Fills a folder, to be the whole PATH, with this Node and the system's programs, except any coding agent. */
export const linkSystemPrograms = (bin: string): void => {
  const programs = new Map([["node", process.execPath]]);
  for (const folder of ["/usr/bin", "/bin", "/usr/sbin", "/sbin"].filter((folder) => existsSync(folder))) {
    for (const name of readdirSync(folder)) {
      if (programs.has(name) || installedNames.some((engine) => name.includes(engine))) continue;
      programs.set(name, join(folder, name));
    }
  }
  mkdirSync(bin, { recursive: true });
  for (const [name, path] of programs) symlinkSync(path, join(bin, name));
};
