import type { MessageView } from "@runwarden/protocol";
import { defineCommand, json, option, toggle } from "../command.ts";
import { exitCodes } from "../failure.ts";
import { follow } from "../follow.ts";
import { connect } from "../hub-address.ts";
import { messageLines } from "../terminal/message-lines.ts";
import { show } from "../terminal/output.ts";
import { textOperand } from "../text-operand.ts";

/** Undefined while there is more to wait for. */
const exitCodeFor = ({ state, dropped, confirms }: MessageView): number | undefined => {
  if (state === "consumed") return exitCodes.ok;
  if (dropped || state === "failed" || state === "expired") return exitCodes.failed;
  return state === "sent" && !confirms ? exitCodes.unconfirmed : undefined;
};

export const command = defineCommand({
  operands: ["NAME", "TEXT"],
  flags: {
    key: option("KEY", "A repeat with the same key gives the same message."),
    via: option("TIER", "Use this tier and no other."),
    wait: toggle("Wait until the agent has it, it fails, or it went by a tier that cannot confirm."),
    json,
  },
  details: "TEXT - reads standard input. The message is stored before its id is printed.",
  run: async ({ flags: { wait, json: asJson, ...options }, operands: [to = "", operand = ""] }, context) => {
    const text = await textOperand(operand);
    const stored = await connect(context).send({ to, text, ...options });
    const message = wait
      ? await follow(context, {
          read: (hub) => hub.getMessage({ message: stored.id }),
          done: (seen) => exitCodeFor(seen) !== undefined,
          progress: ({ id, state, attempts }) => `${id}  ${state}  ${attempts.at(-1)?.why ?? ""}`,
        })
      : stored;
    show(asJson, message, messageLines(message));
    const code = exitCodeFor(message);
    return wait || code === exitCodes.failed ? code : exitCodes.ok;
  },
});
