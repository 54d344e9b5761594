import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { RunPolicy } from "@runwarden/run-health/plain";
import { makeReplay, type ReplayedTurn } from "@runwarden/session-replay";
import { defineCommand, toggle } from "../command-line/command.ts";
import { exitCodes, messageOf } from "../command-line/failure.ts";
import { configFlag, loadConfig } from "../home/config.ts";
import { printed, say, sayJson, warn } from "../terminal/output.ts";
import { makeSummary, turnAsJson, turnLines } from "../terminal/replayed.ts";

const formats = "a session log of Claude Code, a rollout of Codex, or saved stream-json or codex exec --json";

/** The files of JSON Lines under a folder, or null for anything else. Links are not followed out of it. */
const filesUnder = async (path: string): Promise<Array<string> | null> => {
  if (path === "-" || !(await stat(path)).isDirectory()) return null;
  return (await readdir(path, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && /\.(?:jsonl|ndjson)$/i.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
};

/** Resolves to whether the file is a recorded session. A slow reader of the output slows the input down. */
const replayFile = async (
  file: string,
  policy: Partial<RunPolicy>,
  onTurn: (file: string, turn: ReplayedTurn) => void,
): Promise<boolean> => {
  const replay = makeReplay(policy);
  const decoder = new TextDecoder();
  for await (const bytes of file === "-" ? process.stdin : createReadStream(file)) {
    const turns = replay.feed(decoder.decode(bytes, { stream: true }));
    for (const turn of turns) onTurn(file, turn);
    if (turns.length > 0) await printed();
  }
  for (const turn of replay.end()) onTurn(file, turn);
  const lost = replay.isSession() ? replay.lostLines() : 0;
  if (lost > 0) warn(`${file}: ${lost} of its lines could not be read, being damaged or too long.`);
  return replay.isSession();
};

export const replayCommand = defineCommand({
  operands: ["FILE|FOLDER…"],
  flags: { config: configFlag, json: toggle("Print one JSON object for each turn.") },
  details: `Each FILE is ${formats}; - is standard input.\nA FOLDER is searched for .jsonl files, as in ~/.claude/projects and ~/.codex/sessions.`,
  run: async ({ flags, operands }, { home }) => {
    const { policy = {} } = await loadConfig(home, flags.config);
    const summary = makeSummary();
    let sessions = 0;
    let exitCode: number = exitCodes.ok;

    const fail = (why: string): void => {
      warn(why);
      exitCode = exitCodes.error;
    };
    const onTurn = (file: string, turn: ReplayedTurn): void => {
      summary.add(file, turn);
      if (flags.json) sayJson(turnAsJson(file, turn));
      else if (turn.findings.length > 0) say(turnLines(file, turn));
    };
    const replayPath = async (path: string, wasNamed: boolean): Promise<void> => {
      try {
        const files = await filesUnder(path);
        const before = sessions;
        for (const file of files ?? []) await replayPath(file, false);
        if (!files && (await replayFile(path, policy, onTurn))) sessions++;
        if (sessions > before) return;
        if (files) fail(`${path} holds no .jsonl file that is ${formats}.`);
        else if (wasNamed) fail(`${path} is not ${formats}. Each of those has one JSON object a line, in UTF-8.`);
        else warn(`Skipped ${path}: it is no recorded session.`);
      } catch (error) {
        fail(`Cannot read ${path}: ${messageOf(error)}`);
      }
    };

    for (const path of operands) await replayPath(path, true);
    if (!flags.json && sessions > 0) say(summary.lines(sessions, Object.keys(policy).length > 0));
    return exitCode;
  },
});
