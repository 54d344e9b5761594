import { serveStdio } from "@runwarden/hub/stdio";
import { defineCommand, option, toggle } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { connect } from "../hub/address.ts";

/** Longer than a live look, or than a filing's first try. */
const timeoutMs = 60_000;

export const mcpCommand = defineCommand({
  flags: {
    as: option("NAME", "The agent. It may be left out when RUNWARDEN_TOKEN is that agent's."),
    channels: toggle("Also push the agent's messages as Claude Code channel events. Needs the engine none."),
  },
  details: "An MCP client starts this command, and speaks to it on standard input and output.",
  run: async ({ flags: { as: agent, channels } }, context) => {
    if (agent === undefined && !context.env.RUNWARDEN_TOKEN?.trim()) throw misuse("Missing --as NAME.");
    await serveStdio({ hub: () => connect(context, timeoutMs), agent, channels });
  },
});
