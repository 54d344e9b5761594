import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["NAME"],
  flags: { json },
  run: async ({ flags, operands: [agent = ""] }, context) =>
    showDone(flags.json, await connect(context).unstick({ agent })),
});
