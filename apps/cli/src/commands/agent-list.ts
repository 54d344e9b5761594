import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { agentRows } from "../terminal/status-lines.ts";
import { headings, table } from "../terminal/table.ts";

export const command = defineCommand({
  flags: { json },
  run: async ({ flags }, context) => {
    const { agents } = await connect(context).status({});
    const lines = table([headings("STATE", "NAME", "ENGINE", "MACHINE"), ...agentRows(agents)]);
    const none = `No agents. Add one: ${context.command} agent add NAME --engine claude`;
    return show(flags.json, agents, agents.length > 0 ? lines : none);
  },
});
