import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["MARK"],
  flags: { json },
  details: "MARK is the key that status prints under each mark.",
  run: async ({ flags, operands: [mark = ""] }, context) =>
    showDone(flags.json, await connect(context).dismiss({ mark })),
});
