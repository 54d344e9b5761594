import { type Command, defineCommand, json } from "./command.ts";
import { connect } from "./hub-address.ts";
import { show } from "./terminal/output.ts";

/** A command that acts on one filing, and prints what has become of it. */
export const filingCommand = (operation: "retryFiling" | "dropFiling"): Command =>
  defineCommand({
    operands: ["ID"],
    flags: { json },
    run: async ({ flags, operands: [id = ""] }, context) => {
      const filing = await connect(context)[operation]({ filing: id });
      return show(flags.json, filing, filing.sentence);
    },
  });
