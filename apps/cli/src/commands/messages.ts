/** Sending a message, and following what becomes of it. */
import type { MessageView } from "@runwarden/protocol/internal";
import { type Command, defineCommand, json, option, toggle } from "../command-line/command.ts";
import { exitCodes } from "../command-line/failure.ts";
import { textOperand } from "../command-line/input.ts";
import { connect } from "../hub/address.ts";
import { follow } from "../hub/follow.ts";
import { agrees } from "../terminal/agrees.ts";
import { type Line, show, warn } from "../terminal/output.ts";
import { headings, type Row, table } from "../terminal/table.ts";

/** A message's id and state, then each attempt with why it was refused. */
const messageLines = ({ id, sentence, attempts }: MessageView): Array<Line> => [
  [["bold", id], "  ", sentence],
  ...table(
    attempts.map(({ tier, result, why }) => ({ cells: [tier, result, why ?? ""] })),
    "  ",
  ),
];

const showMessage = (asJson: boolean | undefined, message: MessageView): undefined =>
  show(asJson, message, [...messageLines(message), ["  ", `To ${message.to}: ${message.excerpt}`]]);

/** A command that acts on one message, and prints what has become of it. */
const oneMessageCommand = (operation: "getMessage" | "dropMessage"): Command =>
  defineCommand({
    operands: ["ID"],
    flags: { json },
    run: async ({ flags, operands: [id = ""] }, context) =>
      showMessage(flags.json, await connect(context)[operation]({ message: id })),
  });

/** Undefined while there is more to wait for. */
const exitCodeFor = ({ state, dropped, confirms }: MessageView): number | undefined => {
  if (state === "consumed") return exitCodes.ok;
  if (dropped || state === "failed" || state === "expired") return exitCodes.failed;
  return state === "sent" && !confirms ? exitCodes.unconfirmed : undefined;
};

export const sendCommand = defineCommand({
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

export const messagesCommand = defineCommand({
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

export const messagesShowCommand = oneMessageCommand("getMessage");

export const messagesRetryCommand = defineCommand({
  operands: ["ID"],
  flags: { yes: toggle("Do not ask first. It asks only on a terminal, and if the first copy may have arrived."), json },
  run: async ({ flags, operands: [id = ""] }, context) => {
    const hub = connect(context);
    const { mayHaveArrived, to } = await hub.getMessage({ message: id });
    if (mayHaveArrived) warn(`The first copy may have reached ${to}, which would then get this message twice.`);
    const asks = mayHaveArrived && process.stdin.isTTY && !flags.yes && !flags.json;
    if (asks && !(await agrees("Send it again?"))) throw new Error("It was not sent again.");
    return showMessage(flags.json, await hub.retryMessage({ message: id }));
  },
});

export const messagesDropCommand = oneMessageCommand("dropMessage");
