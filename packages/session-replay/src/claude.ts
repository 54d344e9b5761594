/** Claude Code's two records of a session: its saved stream-json, and the log that it keeps under `~/.claude/projects`. */
import { type Fields, fields, list, text } from "@runwarden/engine-protocols/driving";
import { makeObserver } from "@runwarden/engine-protocols/plain";
import type { Reader, Step } from "./reader.ts";

const modesThatNeverAsk: ReadonlyArray<unknown> = ["bypassPermissions", "dontAsk"];
const toolsThatAsk: ReadonlyArray<unknown> = ["AskUserQuestion", "ExitPlanMode"];
const linesAfterTurn: ReadonlyArray<unknown> = ["turn_duration", "stop_hook_summary"];
const outputOfLocalCommand = /^<(?:local-command|bash-std)/;

const blocksOf = (line: Fields): ReadonlyArray<Fields> => {
  const { content } = fields(line.message);
  return typeof content === "string" ? [{ type: "text", text: content }] : list(content).map(fields);
};

export const makeClaudeStreamReader = (): Reader => {
  const observe = makeObserver("claude");
  let mode: unknown;
  let inTurn = false;

  const read: Reader["read"] = (line) => {
    mode = line.permissionMode ?? mode;
    const events = observe(line);
    const begins = (line.type === "system" && line.subtype === "init") || (!inTurn && line.type === "assistant");
    inTurn ||= begins;
    // Between turns, a background task may still report.
    if (!inTurn) return [];
    if (line.type !== "result") return begins ? [{ type: "prompt" }, ...events] : events;
    inTurn = false;
    return [{ type: "end" }];
  };

  return { read, mayAsk: () => !modesThatNeverAsk.includes(mode) };
};

/** A log holds the same messages as the stream, but marks no turn's beginning, and often no ending. */
export const makeClaudeLogReader = (): Reader => {
  let observe = makeObserver("claude");
  let mode: unknown;
  /** A sub-agent's own file is all sidechain. In any other, such lines are only signs that a sub-agent works. */
  let isSubAgentFile: boolean | undefined;
  /** `replied`: the agent's last output was words, which may or may not have ended its turn. */
  let state: "working" | "replied" | "ended" = "ended";
  let lastMessage: unknown;
  const openCalls = new Map<unknown, unknown>();

  const prompt = (): Step => {
    observe = makeObserver("claude");
    openCalls.clear();
    state = "working";
    return { type: "prompt" };
  };

  const end = (): ReadonlyArray<Step> => {
    const wasOpen = state !== "ended";
    state = "ended";
    openCalls.clear();
    return wasOpen ? [{ type: "end" }] : [];
  };

  const called = ({ id, name }: Fields): ReadonlyArray<Step> => {
    openCalls.set(id, name);
    return toolsThatAsk.includes(name) ? [{ type: "parked", reason: "human", id: text(id) }] : [];
  };

  const answered = ({ tool_use_id: id }: Fields): ReadonlyArray<Step> => {
    const name = openCalls.get(id);
    openCalls.delete(id);
    return toolsThatAsk.includes(name) ? [{ type: "resumed", id: text(id) }] : [];
  };

  const assistant = (line: Fields): ReadonlyArray<Step> => {
    const { id, model, stop_reason } = fields(line.message);
    if (line.isApiErrorMessage) return end();
    // Claude Code writes such a message itself when a session is resumed, maybe days later.
    if (model === "<synthetic>") return [];
    const startsByItself = state === "ended" && (id === undefined || id !== lastMessage);
    const begun = startsByItself ? [prompt()] : [];
    const blocks = blocksOf(line);
    const asked = blocks.filter(({ type }) => type === "tool_use").flatMap(called);
    lastMessage = id;
    state = openCalls.size === 0 && blocks.at(-1)?.type === "text" ? "replied" : "working";
    if (openCalls.size === 0 && stop_reason === "end_turn") state = "ended";
    return [...begun, ...observe(line), ...asked];
  };

  const user = (line: Fields): ReadonlyArray<Step> => {
    const blocks = blocksOf(line);
    const results = blocks.filter(({ type }) => type === "tool_result");
    if (results.length > 0) return state === "ended" ? [] : [...results.flatMap(answered), ...observe(line)];
    const words = text(blocks[0]?.text) ?? "";
    if (words.startsWith("[Request interrupted by user")) return end();
    const isAside = Boolean(line.isMeta || line.isCompactSummary) || outputOfLocalCommand.test(words);
    return isAside && state === "working" ? [] : [prompt()];
  };

  const system = (line: Fields): ReadonlyArray<Step> => {
    if (linesAfterTurn.includes(line.subtype) && openCalls.size === 0) state = "ended";
    const compactsInTurn = state === "working" && fields(line.compactMetadata).trigger !== "manual";
    if (line.subtype !== "compact_boundary" || !compactsInTurn) return [];
    return [...observe({ type: "system", subtype: "status", status: "compacting" }), ...observe(line)];
  };

  const read: Reader["read"] = (line) => {
    mode = line.permissionMode ?? mode;
    if (line.message !== undefined) isSubAgentFile ??= line.isSidechain === true;
    const bySubAgent = fields(line.data).type === "agent_progress" || (line.isSidechain === true && !isSubAgentFile);
    if (bySubAgent) return openCalls.size > 0 ? [{ type: "activity" }] : [];
    if (line.type === "assistant") return assistant(line);
    if (line.type === "user") return user(line);
    return line.type === "system" ? system(line) : [];
  };

  return { read, mayAsk: () => !modesThatNeverAsk.includes(mode) };
};
