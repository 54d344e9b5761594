import type { Output } from "@runwarden/protocol";
import { defineCommand, json, option, toggle } from "../command.ts";
import { exitCodes } from "../failure.ts";
import { follow } from "../follow.ts";
import { connect } from "../hub-address.ts";
import { show, showDone, warn } from "../terminal/output.ts";
import { textOperand } from "../text-operand.ts";

const byOutcome: Record<string, number> = {
  completed: exitCodes.ok,
  cancelled: exitCodes.cancelled,
  interrupted: exitCodes.interrupted,
};

/** It holds no age, so it changes only when the run does. */
const progressOf = ({ card, position }: Output<"getRun">, command: string): string => {
  if (position !== null) return `queued, at position ${position}`;
  if (card.question) return `waiting for you: ${card.question}\n  ${command} answer ${card.id} allow|deny`;
  const why = card.health === "working" ? "" : ` (${card.reason})`;
  return `${card.stopping ? "stopping" : card.health}${why}${card.progress ? `: ${card.progress}` : ""}`;
};

export const command = defineCommand({
  operands: ["NAME", "TEXT"],
  flags: {
    wait: toggle("Show progress on stderr until the run ends, and exit by its outcome."),
    key: option("KEY", "A repeat with the same key gives the same run."),
    title: option("TEXT", "The card's title. Default: the start of TEXT."),
    park: toggle("With an agent's token: park that agent's own run until the outcome arrives."),
    json,
  },
  details: "TEXT - reads standard input. Work for a busy agent is queued.",
  run: async ({ flags: { wait, json: asJson, ...options }, operands: [agent = "", operand = ""] }, context) => {
    const text = await textOperand(operand);
    const delegated = await connect(context).delegate({ agent, text, ...options });
    if (!wait) return showDone(asJson, delegated);
    warn(delegated.message);
    const { card } = await follow(context, {
      read: (hub) => hub.getRun({ run: delegated.run }),
      done: ({ card }) => card.health === "ended",
      progress: (detail) => progressOf(detail, context.command),
    });
    show(asJson, { ...card, run: card.id }, card.outcome ?? card.report);
    return byOutcome[card.status] ?? exitCodes.failed;
  },
});
