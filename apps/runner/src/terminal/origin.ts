/** Which session an agent follows and where that session runs. It is kept on disk, to outlive the runner. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Origin } from "@runwarden/engine-protocols/terminal";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import { readTextIfPresent, replaceJson } from "../json-file.ts";
import { listCodexSession } from "./codex-daemon.ts";
import { findProcess } from "./tty.ts";

const Followed = Schema.Struct({ origin: Origin, attached: Schema.Boolean });
type Followed = typeof Followed.Type;
const decode = Schema.decodeUnknownOption(Schema.fromJsonString(Followed));

export const followedFolder = (home: string): string => join(home, "terminals");
const pathOf = (home: string, agent: string): string => join(followedFolder(home), `${agent}.json`);

/** A record that cannot be read is as good as none: the session's next prompt writes a new one. */
export const readFollowed = (home: string, agent: string): Followed | undefined =>
  Option.getOrUndefined(decode(readTextIfPresent(pathOf(home, agent))));

export const writeFollowed = (home: string, agent: string, followed: Followed | undefined): void =>
  followed ? replaceJson(pathOf(home, agent), followed) : rmSync(pathOf(home, agent), { force: true });

export const locate = async (origin: Origin): Promise<Origin> => {
  const pid = origin.variables.RUNWARDEN_ENGINE_PID ?? "";
  const found = /^\d{1,9}$/.test(pid) ? await findProcess(Number(pid)) : undefined;
  if (found?.tty) return { ...origin, process: { pid: found.pid, started: found.started, tty: found.tty } };
  const listed = origin.engine === "codex" ? await listCodexSession(origin).catch(() => "absent") : "absent";
  return listed === "absent" ? origin : { ...origin, inDaemon: true };
};

export const standing = async (known: NonNullable<Origin["process"]>): Promise<"front" | "behind" | "gone"> => {
  const found = await findProcess(known.pid);
  if (found?.started !== known.started) return "gone";
  return found.inFront ? "front" : "behind";
};
