// What an engine's hooks run. The engine waits for them, so nothing heavy is reachable from here.
export { answerStopHook } from "@runwarden/engine-protocols/driving";
export { forwardHook } from "./terminal/forward-hook.ts";
