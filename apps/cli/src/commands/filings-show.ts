import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

export const command = defineCommand({
  operands: ["ID"],
  flags: { json },
  run: async ({ flags, operands: [id = ""] }, context) => {
    const filing = await connect(context).getFiling({ filing: id });
    const { title, labels, assignees, body } = filing.draft;
    const fields = { agent: filing.agent, repository: filing.repository, title, labels, assignees };
    const rows = Object.entries(fields).flatMap(([name, value]) =>
      value.length > 0 ? [{ cells: [name, [value].flat().join(", ")] }] : [],
    );
    const quoted = body.split("\n").map((line) => [`  │ ${line}`]);
    return show(flags.json, filing, [[filing.sentence], ...table(rows, "  "), ...quoted]);
  },
});
