export { type Hook, type HookEngine, hookEngines, hookEvents, readHook } from "./hook.ts";
export { hookCommand, type Settings, withHooks, withoutHooks } from "./hook-settings.ts";
export { labelled, messagesIn, typedText } from "./message-text.ts";
export { type Screen, showsPrompt } from "./screen.ts";
export { sessionName } from "./session-name.ts";
export { type Listed, makeTurnTracker, type TurnTracker } from "./turn-tracker.ts";
export {
  isShell,
  notShownYet,
  type Recipient,
  type TerminalView,
  whyNoKeys,
  whyNotSubmit,
  whyNotType,
} from "./typing-guard.ts";
