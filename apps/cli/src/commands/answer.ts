import { defineCommand, json, oneOf, option } from "../command.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["RUN", "allow|deny"],
  flags: { question: option("ID", "Which question, when several are open."), json },
  run: async ({ flags: { json: asJson, ...which }, operands: [run = "", word = ""] }, context) => {
    const decision = oneOf("The answer", word, ["allow", "deny"]);
    return showDone(asJson, await connect(context).answer({ run, decision, ...which }));
  },
});
