/** Hooks, screens and the ownership of terminal sessions, for the runner. It may change in any version. */
export { fateInThread, interruptThread, listThread, sendToThread } from "./codex-daemon.ts";
export { type Hook, type HookEngine, hookEngines, hookEvents, readHook } from "./hook.ts";
export { hookCommand, type Settings, withHooks, withoutHooks } from "./hook-settings.ts";
export { typedText } from "./message-text.ts";
export { isAtTerminal, Origin, paneOf, sessionName } from "./origin.ts";
export { type Adopter, type Follower, routeHook, runsIn } from "./ownership.ts";
export { blockReasonOn, type Screen, showsPrompt } from "./screen.ts";
export { readLogLine } from "./session-log.ts";
export { type Listed, makeTurnTracker, reasonNotLogged, type TurnTracker } from "./turn-tracker.ts";
export {
  awaitsEnter,
  isShell,
  notShownYet,
  pasteFlags,
  programName,
  type Recipient,
  type TerminalView,
  whyAbsent,
  whyNoKeys,
  whyNotSubmit,
  whyNotType,
  whyTooLong,
} from "./typing-guard.ts";
