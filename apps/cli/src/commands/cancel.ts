import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["RUN"],
  flags: { json },
  run: async ({ flags, operands: [run = ""] }, context) => showDone(flags.json, await connect(context).cancel({ run })),
});
