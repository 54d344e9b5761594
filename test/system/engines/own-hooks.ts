/** Hooks of the owner's own, for Claude Code or Codex, each set off by a word in its payload. */
const on = (word, action) => [
  { hooks: [{ type: "command", command: `case "$(cat)" in *${word}*) ${action};; esac` }] },
];

export const ownHooks = {
  UserPromptSubmit: on("FORBIDDEN", "echo No secrets in prompts >&2; exit 2"),
  PreToolUse: on("HALT", `echo '{"continue":false,"stopReason":"Frozen for release"}'`),
  Stop: [
    ...on("SEND-BACK", "echo Look again >&2; exit 2"),
    ...on("STOP-HERE", `echo '{"continue":false,"stopReason":"Not before review"}'`),
  ],
};
