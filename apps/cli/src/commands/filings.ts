import { defineCommand, json, option, toggle } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { headings, type Row, table } from "../terminal/table.ts";

export const command = defineCommand({
  flags: {
    agent: option("NAME", "Only this agent's."),
    all: toggle("Also the newest filed and dropped ones."),
    json,
  },
  details: "See also: filings show, filings retry, filings drop.",
  run: async ({ flags: { json: asJson, ...query } }, context) => {
    const filings = await connect(context).listFilings(query);
    const rows = filings.map(
      ({ id, state, agent, repository, title, sentence }): Row => ({
        cells: [id, [state === "filed" || state === "dropped" ? "cyan" : "red", state], agent, repository, title],
        notes: [["dim", sentence]],
      }),
    );
    const none = query.all ? "No filings." : "No filing is waiting. --all also lists the filed ones.";
    const head = headings("ID", "STATE", "AGENT", "REPOSITORY", "TITLE");
    return show(asJson, filings, rows.length ? table([head, ...rows]) : none);
  },
});
