/** The hooks of Claude Code and Codex: which are listened to, and the fields that are read. */
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";

export const hookEngines = ["claude", "codex"] as const;
export type HookEngine = (typeof hookEngines)[number];

const shared = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "Stop"];

export const hookEvents: Record<HookEngine, ReadonlyArray<string>> = {
  claude: [
    ...shared,
    "PostToolUseFailure",
    "PostToolBatch",
    "StopFailure",
    "Elicitation",
    "Notification",
    "SessionEnd",
  ],
  codex: [...shared, "PostModelRequest", "Interrupt", "SessionEnd"],
};

const maybe = <S extends Schema.Top>(schema: S): Schema.optionalKey<Schema.NullOr<S>> =>
  Schema.optionalKey(Schema.NullOr(schema));
const text = maybe(Schema.String);

const Hook = Schema.Struct({
  hook_event_name: Schema.String,
  session_id: Schema.NonEmptyString,
  cwd: text,
  /** The engine's own log of the session. */
  transcript_path: text,
  /** Claude Code's and Codex's names for the turn. */
  prompt_id: text,
  turn_id: text,
  /** Present when a sub-agent fired the hook. */
  agent_id: text,
  prompt: text,
  tool_name: text,
  tool_use_id: text,
  tool_input: maybe(Schema.Unknown),
  tool_response: maybe(Schema.Unknown),
  tool_calls: maybe(Schema.Array(Schema.Unknown)),
  mcp_server_name: text,
  message: text,
  requested_schema: maybe(Schema.Unknown),
  url: text,
  notification_type: text,
  last_assistant_message: text,
  background_tasks: maybe(Schema.Array(Schema.Unknown)),
  status: text,
  error: text,
  token_usage: maybe(Schema.Struct({ total_tokens: maybe(Schema.Finite) })),
});
export type Hook = typeof Hook.Type;

const decode = Schema.decodeUnknownOption(Schema.fromJsonString(Hook));

/** Undefined for anything that is not a hook's payload. */
export const readHook = (payload: string): Hook | undefined => Option.getOrUndefined(decode(payload));
