/** What a runner needs to drive an engine, and not only to read it. It may change in any version. */
export { acpExtensions, authRequired } from "./acp/endings.ts";
export { makeAcpTranslator, optionFor, readResumeToken } from "./acp/translator.ts";
export { answerStopHook, claudeArguments, makeClaudeDriver } from "./claude/driver.ts";
export { type CodexClient, makeCodexClient } from "./codex/client.ts";
export { makeCodexDriver } from "./codex/driver.ts";
export { codexSettings, whyNotFlags } from "./flags.ts";
export { type HeadlessReader, makeHeadlessReader } from "./headless.ts";
export { makeReader, makeRunEvents } from "./observer.ts";
export { asPlainText, type Driver, toolServer } from "./stream/driver.ts";
export { type Fields, fields, list, rpcId, text } from "./stream/json.ts";
export { makeLineDecoder } from "./stream/json-lines.ts";
