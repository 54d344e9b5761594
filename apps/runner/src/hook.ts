// What an engine's hooks run. The engine waits for them, so nothing heavy is reachable from here.
export { answerStopHook } from "./engines/claude/stop-answer.ts";
export { forwardHook } from "./terminal/forward-hook.ts";
