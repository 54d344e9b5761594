import { type Command, defineCommand, json } from "./command.ts";
import { connect } from "./hub-address.ts";
import { messageLines } from "./terminal/message-lines.ts";
import { show } from "./terminal/output.ts";

/** A command that acts on one message, and prints what has become of it. */
export const messageCommand = (operation: "getMessage" | "retryMessage" | "dropMessage"): Command =>
  defineCommand({
    operands: ["ID"],
    flags: { json },
    run: async ({ flags, operands: [id = ""] }, context) => {
      const message = await connect(context)[operation]({ message: id });
      return show(flags.json, message, [...messageLines(message), ["  ", `To ${message.to}: ${message.excerpt}`]]);
    },
  });
