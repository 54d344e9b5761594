import { defineCommand, json } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { headings, type Row, table } from "../terminal/table.ts";

export const command = defineCommand({
  flags: { json },
  run: async ({ flags }, context) => {
    const records = await connect(context).listFeedback();
    const rows = records.map(
      ({ id, agent, issueUrl, text }): Row => ({ cells: [id, agent, issueUrl ?? "not filed"], notes: [["dim", text]] }),
    );
    return show(flags.json, records, rows.length ? table([headings("ID", "AGENT", "ISSUE"), ...rows]) : "No feedback.");
  },
});
