import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["NAME", "TOOL"],
  flags: { json },
  details: "It holds from the agent's next call, with no restart.",
  run: async ({ flags, operands: [agent = "", tool = ""] }, context) =>
    showDone(flags.json, await connect(context).revokeTool({ agent, tool })),
});
