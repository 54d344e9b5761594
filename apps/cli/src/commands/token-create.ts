import { defineCommand, json, oneOf } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show, warn } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["owner|agent|runner", "NAME"],
  flags: { json },
  details: "An agent's or a runner's token acts under NAME only. For an owner's, NAME is a label.",
  run: async ({ flags, operands: [word = "", name = ""] }, context) => {
    const kind = oneOf("The kind of token", word, ["owner", "agent", "runner"]);
    const created = await connect(context).createToken({ kind, name });
    if (!flags.json) warn(`It is not shown again. To revoke it: ${context.command} token revoke ${created.id}`);
    return show(flags.json, created, created.token);
  },
});
