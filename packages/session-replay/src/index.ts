/** The verdicts that a recorded session of Claude Code or Codex would have had. */
export { sessionKindOf } from "./formats.ts";
export { makeReplay, type ReplayedTurn } from "./replay.ts";
export type { Finding, Silence } from "./turn.ts";
