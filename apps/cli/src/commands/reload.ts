import { defineCommand, json } from "../command-line/command.ts";
import { connect } from "../hub/address.ts";
import { show } from "../terminal/output.ts";

export const reloadCommand = defineCommand({
  flags: { json },
  details: "The hub reads the file that it was started with. A file with a fault changes nothing.",
  run: async ({ flags }, context) => {
    const { needRestart } = await connect(context).reload();
    const rest = needRestart.length > 0 ? `, but for these, which need a restart: ${needRestart.join(", ")}` : "";
    return show(flags.json, { needRestart }, `The settings are in force${rest}. Nothing was stopped.`);
  },
});
