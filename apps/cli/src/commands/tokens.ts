/** Making, listing and revoking tokens. */
import { defineCommand, json, oneOf } from "../command-line/command.ts";
import { connect } from "../hub/address.ts";
import { show, showDone, warn } from "../terminal/output.ts";
import { headings, table } from "../terminal/table.ts";

export const tokenCreateCommand = defineCommand({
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

export const tokenListCommand = defineCommand({
  flags: { json },
  run: async ({ flags }, context) => {
    const tokens = await connect(context).listTokens({});
    const rows = tokens.map(({ id, kind, name, createdAt }) => ({
      cells: [id, kind, name, new Date(createdAt).toISOString()],
    }));
    return show(flags.json, tokens, table([headings("ID", "KIND", "NAME", "CREATED"), ...rows]));
  },
});

export const tokenRevokeCommand = defineCommand({
  operands: ["ID"],
  flags: { json },
  run: async ({ flags, operands: [id = ""] }, context) =>
    showDone(flags.json, await connect(context).revokeToken({ id })),
});
