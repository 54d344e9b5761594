/** Giving an agent work, and steering its runs. */
import { defineCommand, json, oneOf, option, toggle } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { textOperand } from "../command-line/input.ts";
import { connect } from "../hub/address.ts";
import { awaitEnding } from "../hub/ending.ts";
import { showDone } from "../terminal/output.ts";

const waitFlags = {
  wait: toggle("Show progress on stderr until the run ends, print its whole answer, and exit by its outcome."),
  tree: toggle("With --wait: wait for all that it delegates too, and print the last answer."),
};

const treeNeedsWait = "--tree says what to wait for, so it needs --wait.";

export const delegateCommand = defineCommand({
  operands: ["NAME", "TEXT"],
  flags: {
    ...waitFlags,
    fresh: toggle("Start a new conversation, which knows nothing of earlier runs."),
    key: option("KEY", "A repeat with the same key gives the same run."),
    title: option("TEXT", "The card's title. Default: the start of TEXT."),
    park: toggle("With an agent's token: park that agent's own run until the outcome arrives."),
    json,
  },
  details: "TEXT - reads standard input. Work for a busy agent is queued.",
  run: async ({ flags: { wait, tree, json: asJson, ...options }, operands: [agent = "", operand = ""] }, context) => {
    if (tree && !wait) throw misuse(treeNeedsWait);
    const text = await textOperand(operand);
    const delegated = await connect(context).delegate({ agent, text, ...options });
    return wait ? awaitEnding(context, delegated, { tree, json: asJson }) : showDone(asJson, delegated);
  },
});

export const retryCommand = defineCommand({
  operands: ["RUN"],
  flags: { continue: toggle("Go on from where it stopped, in the agent's conversation."), ...waitFlags, json },
  details:
    "An ended run's objective is given anew, as a new run in a new conversation. A run that a restored database holds back is started.",
  run: async ({ flags: { wait, tree, json: asJson, ...how }, operands: [run = ""] }, context) => {
    if (tree && !wait) throw misuse(treeNeedsWait);
    const retried = await connect(context).retry({ run, ...how });
    return wait ? awaitEnding(context, retried, { tree, json: asJson }) : showDone(asJson, retried);
  },
});

export const cancelCommand = defineCommand({
  operands: ["RUN"],
  flags: { json },
  run: async ({ flags, operands: [run = ""] }, context) => showDone(flags.json, await connect(context).cancel({ run })),
});

export const answerCommand = defineCommand({
  operands: ["RUN", "[allow|deny]"],
  flags: {
    text: option("TEXT", "The answer to a question that wants words, or the reason for deny. - reads standard input."),
    question: option("ID", "Which question. It may be left out when only one is open."),
    json,
  },
  details: "status and show print each open question whole.",
  run: async ({ flags: { json: asJson, text, ...which }, operands: [run = "", word] }, context) => {
    if (word === undefined && text === undefined) throw misuse("Missing the answer: allow, deny, or --text TEXT.");
    const answer = {
      ...(word !== undefined && { decision: oneOf("An answer without --text", word, ["allow", "deny"]) }),
      ...(text !== undefined && { text: await textOperand(text) }),
    };
    return showDone(asJson, await connect(context).answer({ run, ...answer, ...which }));
  },
});

export const unstickCommand = defineCommand({
  operands: ["NAME"],
  flags: { json },
  run: async ({ flags, operands: [agent = ""] }, context) =>
    showDone(flags.json, await connect(context).unstick({ agent })),
});
