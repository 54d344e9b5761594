/** One way in to every engine's translator. */
import { makeAcpTranslator } from "./acp/translator.ts";
import { makeClaudeTranslator } from "./claude/translator.ts";
import { makeCodexExecTranslator } from "./codex/exec.ts";
import { makeCodexTranslator } from "./codex/translator.ts";
import { makeAiSdkTranslator } from "./sdk/ai-sdk.ts";
import { makeOpenAiAgentsTranslator } from "./sdk/openai-agents.ts";
import type { EngineEvent } from "./stream/events.ts";
import { fields } from "./stream/json.ts";

/**
 * Claude Code's stream-json and its Agent SDK, `codex exec --json` and its SDK, the JSON-RPC of `codex app-server`, the
 * Agent Client Protocol, or the stream of the Vercel AI SDK or of the OpenAI Agents SDK.
 */
export type Format = "claude" | "codex" | "codex-app-server" | "acp" | "ai-sdk" | "openai-agents";

/** Reads one session's traffic, a parsed line at a time. It writes nothing, and ignores a line that it does not know. */
export interface Translator {
  /** A line from the engine. */
  readonly received: (line: unknown) => ReadonlyArray<EngineEvent>;
  /** A line to the engine. Receipts and answered questions need these, and in ACP so do turns. */
  readonly sent: (line: unknown) => ReadonlyArray<EngineEvent>;
}

const translators = {
  claude: makeClaudeTranslator,
  codex: makeCodexExecTranslator,
  "codex-app-server": makeCodexTranslator,
  acp: makeAcpTranslator,
  "ai-sdk": makeAiSdkTranslator,
  "openai-agents": makeOpenAiAgentsTranslator,
};

/**
 * A translator for one session. Throws if the format is not one of `Format`.
 *
 * ```ts
 * const translator = makeTranslator("claude");
 * translator.received({ type: "system", subtype: "init" }); // [{ type: "turn_started" }]
 * ```
 */
export const makeTranslator = (format: Format): Translator => {
  if (!Object.hasOwn(translators, format)) {
    throw new TypeError(
      `Unknown format ${JSON.stringify(format)}. Use one of: ${Object.keys(translators).join(", ")}.`,
    );
  }
  const { received, sent } = translators[format]();
  return { received: (line) => received(fields(line)), sent: (line) => sent(fields(line)) };
};
