import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { headings, table } from "../terminal/table.ts";

export const command = defineCommand({
  flags: { json },
  run: async ({ flags }, context) => {
    const tokens = await connect(context).listTokens({});
    const rows = tokens.map(({ id, kind, name, createdAt }) => ({
      cells: [id, kind, name, new Date(createdAt).toISOString()],
    }));
    return show(flags.json, tokens, table([headings("ID", "KIND", "NAME", "CREATED"), ...rows]));
  },
});
