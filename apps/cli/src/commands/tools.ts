import { defineCommand, json, option } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { verdictLines } from "../terminal/tool-lines.ts";

export const command = defineCommand({
  operands: ["NAME"],
  flags: { repository: option("OWNER/REPO", "Judge writes against this one. Default: the agent's own."), json },
  run: async ({ flags, operands: [agent = ""] }, context) => {
    const verdicts = await connect(context).toolVerdicts({ agent, repository: flags.repository });
    return show(flags.json, verdicts, verdictLines(verdicts));
  },
});
