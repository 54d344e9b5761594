import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { liveProcesses } from "../src/process/table.ts";

export const scratchFolder = () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "runwarden-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
};

export const alive = async (...pids) =>
  (await liveProcesses()).map(({ pid }) => pid).filter((pid) => pids.includes(pid));

export const shell = (script) => ["/bin/sh", "-c", script];
