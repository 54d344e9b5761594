import { defineCommand, json, toggle } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { filingLines } from "../terminal/tool-lines.ts";

export const command = defineCommand({
  operands: ["NAME", "CONNECTOR", "OWNER/REPO"],
  flags: { withdraw: toggle("Take the consent back."), json },
  details:
    "CONNECTOR is github, or one of the host's own. Issues that wait for this consent are then filed: see them first with tools NAME.",
  run: async ({ flags, operands: [agent = "", connector = "", repository = ""] }, context) => {
    const done = await connect(context).setConsent({ agent, connector, repository, withdraw: flags.withdraw });
    return show(flags.json, done, [[done.message], ...filingLines("Now queued for filing", done.released)]);
  },
});
