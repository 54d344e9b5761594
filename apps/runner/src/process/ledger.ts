/** The processes that drive each agent, kept on disk so that a restarted runner can tell whether they outlived it. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Leftover } from "@runwarden/runner-core";
import * as Schema from "effect/Schema";
import { readTextIfPresent, replaceJson } from "../json-file.ts";
import { type Family, makeFamily } from "./family.ts";
import { liveProcesses, type ProcessRow } from "./table.ts";

interface Ledger {
  /** Records the family, and keeps the record fresh until it is gone or the returned function is called. */
  readonly follow: (agent: string, mark: string, family: Family, isIdle: () => boolean) => Promise<() => void>;
  /** What another runner process started for this agent, if any of it is alive. */
  readonly leftover: (agent: string) => Promise<Leftover | undefined>;
}

/** A record lists the members last seen, and is named after the family's mark. */
const Member = Schema.Struct({ pid: Schema.Int, started: Schema.String });
const decodeRecord = Schema.decodeUnknownSync(Schema.fromJsonString(Schema.Array(Member)));
const lookEveryMs = 1_000;
/** Off Linux each look starts `ps`. An idle engine starts nothing, so it is looked at this many times less often. */
const idleSlowdown = 60;

export const makeLedger = (home: string): Ledger => {
  const folderOf = (agent: string): string => join(home, "processes", agent);
  const followed = new Map<string, { readonly family: Family; readonly isIdle: () => boolean; recorded: string }>();
  let timer: NodeJS.Timeout | undefined;
  let idleTicks = 0;

  const forget = (path: string): void => {
    followed.delete(path);
    rmSync(path, { force: true });
  };

  const refresh = (path: string, table: ReadonlyArray<ProcessRow>): void => {
    const entry = followed.get(path);
    if (!entry) return;
    const members = entry.family.look(table).map(({ pid, started }) => ({ pid, started }));
    const record = JSON.stringify(members);
    // One empty look can be wrong, so it takes two.
    if (members.length === 0 && record === entry.recorded) forget(path);
    else if (members.length > 0 && record !== entry.recorded) replaceJson(path, members);
    entry.recorded = record;
  };

  const refreshAll = async (): Promise<void> => {
    const isDue = idleTicks % idleSlowdown === 0;
    const allIdle = [...followed.values()].every(({ isIdle }) => isIdle());
    idleTicks = allIdle ? idleTicks + 1 : 0;
    if (allIdle && !isDue) return;
    // Listed first, so that no family is judged by a table older than itself.
    const paths = [...followed.keys()];
    const table = await liveProcesses();
    for (const path of paths) refresh(path, table);
  };

  const schedule = (): void => {
    if (timer !== undefined || followed.size === 0) return;
    const again = (): void => {
      timer = undefined;
      schedule();
    };
    // After a failed look the last record stands, and the next look tries again.
    timer = setTimeout(() => refreshAll().then(again, again), lookEveryMs).unref();
  };

  return {
    follow: async (agent, mark, family, isIdle) => {
      const path = join(folderOf(agent), `${mark}.json`);
      followed.set(path, { family, isIdle, recorded: "" });
      refresh(path, await liveProcesses());
      schedule();
      return () => forget(path);
    },
    leftover: async (agent) => {
      const folder = folderOf(agent);
      const paths = (existsSync(folder) ? readdirSync(folder) : [])
        .map((file) => join(folder, file))
        .filter((path) => path.endsWith(".json") && !followed.has(path));
      if (paths.length === 0) return undefined;
      const family = makeFamily({
        known: paths.flatMap((path) => decodeRecord(readTextIfPresent(path) ?? "[]")),
        marks: paths.map((path) => basename(path, ".json")),
      });
      const pids = (await family.members()).map(({ pid }) => pid);
      if (pids.length > 0) {
        const why = `an earlier runner's process for ${agent} is still running (pid ${pids.slice(0, 5).join(", ")})`;
        const stop: Leftover["stop"] = async (graceMs) => {
          const stillRunning = await family.stop(graceMs);
          for (const path of paths) forget(path);
          return { stillRunning };
        };
        return { why, stop };
      }
      for (const path of paths) forget(path);
      return undefined;
    },
  };
};
