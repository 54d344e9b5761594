import { forwardHook } from "@runwarden/runner/hook";
import { defineCommand, oneOf, option } from "../command.ts";

export const command = defineCommand({
  operands: ["claude|codex"],
  flags: { agent: option("NAME", "Whose engine this is. Default: found from its terminal.") },
  details: "It reads the hook's payload from standard input, prints nothing, and succeeds even if no runner listens.",
  run: async ({ flags: { agent }, operands: [word = ""] }, { home, env }) => {
    await forwardHook({
      home,
      env,
      agent,
      engine: oneOf("The engine", word, ["claude", "codex"]),
      stdin: process.stdin,
    });
  },
});
