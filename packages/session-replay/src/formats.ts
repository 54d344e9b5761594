/** Tells the four kinds of recorded session apart by their content. */
import { type Fields, fields, makeLineDecoder } from "@runwarden/engine-protocols/driving";
import { makeClaudeLogReader, makeClaudeStreamReader } from "./claude.ts";
import { makeCodexExecReader, makeCodexRolloutReader } from "./codex.ts";
import type { Reader } from "./reader.ts";

export interface SessionFormat {
  /** To follow "This is". */
  readonly name: string;
  /** Whether this line could be of no format but this one, or one later in the list. */
  readonly recognises: (line: Fields) => boolean;
  readonly makeReader: () => Reader;
}

const isOneOf = (value: unknown, ...kinds: ReadonlyArray<string>): boolean => kinds.some((kind) => kind === value);

const isMessage = (line: Fields): boolean =>
  isOneOf(line.type, "user", "assistant") && "content" in fields(line.message);

const formats: ReadonlyArray<SessionFormat> = [
  {
    name: "Claude Code's stream-json",
    recognises: (line) =>
      (line.type === "system" && line.subtype === "init") ||
      ((isMessage(line) || line.type === "system") && ("session_id" in line || "parent_tool_use_id" in line)),
    makeReader: makeClaudeStreamReader,
  },
  {
    name: "a session log of Claude Code",
    recognises: (line) =>
      isMessage(line) ||
      "parentUuid" in line ||
      "leafUuid" in line ||
      isOneOf(line.type, "file-history-snapshot", "queue-operation", "permission-mode"),
    makeReader: makeClaudeLogReader,
  },
  {
    name: "a rollout of Codex",
    recognises: (line) =>
      line.record_type === "state" ||
      ("payload" in line && isOneOf(line.type, "session_meta", "turn_context", "event_msg", "response_item")),
    makeReader: makeCodexRolloutReader,
  },
  {
    name: "the output of codex exec --json",
    recognises: (line) => isOneOf(line.type, "thread.started", "turn.started", "item.started", "item.completed"),
    makeReader: makeCodexExecReader,
  },
];

export const formatOf = (line: Fields): SessionFormat | undefined => formats.find(({ recognises }) => recognises(line));

/** What a file that begins with this text is, to follow "This is", if it is a recorded session. */
export const sessionKindOf = (beginning: string): string | undefined =>
  makeLineDecoder()(`${beginning}\n`)
    .map((line) => formatOf(fields(line)))
    .find((format) => format !== undefined)?.name;
