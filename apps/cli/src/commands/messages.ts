import { defineCommand, json, option, toggle } from "../command.ts";
import { connect } from "../hub-address.ts";
import { show } from "../terminal/output.ts";
import { headings, type Row, table } from "../terminal/table.ts";

export const command = defineCommand({
  flags: {
    to: option("NAME", "Only those to this agent."),
    all: toggle("Also the newest consumed and dropped ones."),
    json,
  },
  details: "See also: messages show, messages retry, messages drop.",
  run: async ({ flags: { json: asJson, ...query } }, context) => {
    const messages = await connect(context).listMessages(query);
    const rows = messages.map(
      ({ id, state, dropped, needsYou, to, excerpt, sentence }): Row => ({
        cells: [id, [needsYou ? "red" : "cyan", dropped ? "dropped" : state], to, excerpt],
        notes: [["dim", sentence]],
      }),
    );
    const none = query.all ? "No messages." : "No message is waiting. --all also lists the consumed ones.";
    return show(asJson, messages, rows.length ? table([headings("ID", "STATE", "TO", "TEXT"), ...rows]) : none);
  },
});
