/** Giving an agent work, and steering its runs. */
import type { Client } from "@runwarden/client";
import type { Output, Status } from "@runwarden/protocol";
import { type Context, defineCommand, json, oneOf, option, toggle } from "../command-line/command.ts";
import { exitCodes, hasCode, messageOf } from "../command-line/failure.ts";
import { textOperand } from "../command-line/input.ts";
import { connect } from "../hub/address.ts";
import { follow } from "../hub/follow.ts";
import { printed, show, showDone, warn } from "../terminal/output.ts";

const byOutcome: Record<string, number> = {
  completed: exitCodes.ok,
  cancelled: exitCodes.cancelled,
  interrupted: exitCodes.interrupted,
};

type Progress = Output<"getRun"> & { readonly remedy?: string | undefined };

const marksOn = async (hub: Client, run: string): Promise<Status["marks"]> =>
  (await hub.status({})).marks.filter(({ subject }) => subject.kind === "run" && subject.id === run);

/** Not every question takes allow or deny, and its mark says what this one takes. */
const readProgress = async (hub: Client, run: string): Promise<Progress> => {
  const detail = await hub.getRun({ run });
  if (!detail.card.question) return detail;
  const marks = await marksOn(hub, run);
  return { ...detail, remedy: marks.find(({ action }) => action === "answer")?.remedy };
};

/** It holds no age, so it changes only when the run does. */
const progressOf = ({ card, position, remedy }: Progress): string => {
  if (position !== null) return `queued, at position ${position}`;
  if (card.question) return `waiting for you: ${card.question}${remedy ? `\n  ${remedy}` : ""}`;
  const why = card.health === "working" ? "" : ` (${card.reason})`;
  return `${card.stopping ? "stopping" : card.health}${why}${card.progress ? `: ${card.progress}` : ""}`;
};

/** Whoever waited has been told, so nobody else need be. A mark that stays, as for an agent's token, does no harm. */
const dismissEndingMark = async (context: Context, run: string): Promise<void> => {
  try {
    const hub = connect(context);
    const ending = (await marksOn(hub, run)).find(({ cause }) => cause === "failed" || cause === "interrupted");
    if (ending) await hub.dismiss({ mark: ending.key });
  } catch (error) {
    if (!hasCode(error, "forbidden", "not-found")) warn(`The run's mark was not dismissed. ${messageOf(error)}`);
  }
};

const waitFlag = toggle("Show progress on stderr until the run ends, and exit by its outcome.");

/** Prints the run's progress and then its ending, and resolves to the exit code for that. */
const awaitEnding = async (
  context: Context,
  given: Output<"delegate">,
  asJson: boolean | undefined,
): Promise<number> => {
  warn(given.message);
  const { card } = await follow(context, {
    read: (hub) => readProgress(hub, given.run),
    done: ({ card }) => card.health === "ended",
    progress: progressOf,
  });
  show(asJson, { ...card, run: card.id }, card.outcome ?? card.report);
  if (card.status === "failed" || card.status === "interrupted") {
    await printed();
    await dismissEndingMark(context, card.id);
  }
  return byOutcome[card.status] ?? exitCodes.failed;
};

export const delegateCommand = defineCommand({
  operands: ["NAME", "TEXT"],
  flags: {
    wait: waitFlag,
    key: option("KEY", "A repeat with the same key gives the same run."),
    title: option("TEXT", "The card's title. Default: the start of TEXT."),
    park: toggle("With an agent's token: park that agent's own run until the outcome arrives."),
    json,
  },
  details: "TEXT - reads standard input. Work for a busy agent is queued.",
  run: async ({ flags: { wait, json: asJson, ...options }, operands: [agent = "", operand = ""] }, context) => {
    const text = await textOperand(operand);
    const delegated = await connect(context).delegate({ agent, text, ...options });
    return wait ? awaitEnding(context, delegated, asJson) : showDone(asJson, delegated);
  },
});

export const retryCommand = defineCommand({
  operands: ["RUN"],
  flags: { wait: waitFlag, json },
  details:
    "A run that a restored database holds back is started. An ended run's objective is given anew, as a new run.",
  run: async ({ flags, operands: [run = ""] }, context) => {
    const retried = await connect(context).retry({ run });
    return flags.wait ? awaitEnding(context, retried, flags.json) : showDone(flags.json, retried);
  },
});

export const cancelCommand = defineCommand({
  operands: ["RUN"],
  flags: { json },
  run: async ({ flags, operands: [run = ""] }, context) => showDone(flags.json, await connect(context).cancel({ run })),
});

export const answerCommand = defineCommand({
  operands: ["RUN", "allow|deny"],
  flags: { question: option("ID", "Which question, when several are open."), json },
  run: async ({ flags: { json: asJson, ...which }, operands: [run = "", word = ""] }, context) => {
    const decision = oneOf("The answer", word, ["allow", "deny"]);
    return showDone(asJson, await connect(context).answer({ run, decision, ...which }));
  },
});

export const unstickCommand = defineCommand({
  operands: ["NAME"],
  flags: { json },
  run: async ({ flags, operands: [agent = ""] }, context) =>
    showDone(flags.json, await connect(context).unstick({ agent })),
});
