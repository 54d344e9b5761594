import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["ID"],
  flags: { json },
  run: async ({ flags, operands: [id = ""] }, context) =>
    showDone(flags.json, await connect(context).revokeToken({ id })),
});
