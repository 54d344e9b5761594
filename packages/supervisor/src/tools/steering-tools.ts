/** The tools with which a lead makes something happen. */
import { limits, operations } from "@runwarden/protocol";
import { cleanText } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { findAgent } from "../agents/access.ts";
import { standingOf } from "../agents/standing.ts";
import { reader, transact } from "../kernel/transaction.ts";
import { fail } from "../ports/failures.ts";
import { storeMessage } from "../work/commit.ts";
import { currentRun, delegate } from "../work/delegation.ts";
import { newMessageId, send } from "../work/sending.ts";
import { cancel } from "../work/steering.ts";
import { Subordinate } from "./status-tools.ts";
import { defineTool, principalFor, type Tool } from "./tool.ts";

const { text, title, key, fresh } = operations.delegate.input.fields;
const repeatKey = key.annotateKey({ description: "Any word. A repeat with the same key does nothing twice." });

const delegateGoal = defineTool({
  name: "delegate_goal",
  description:
    "Gives a subordinate, or a peer that you may ask, an objective, and returns at once with the run's id. Work for a busy agent is queued, and starts by itself. The outcome comes to you as a message. To record something and not have it done, file an issue instead.",
  input: Schema.Struct({
    agent: Subordinate,
    goal: text.annotate({ description: "All that the agent needs to know: it cannot see your conversation." }),
    title,
    key: repeatKey,
    fresh: fresh.annotateKey({ description: "Start a new conversation, which knows nothing of its earlier runs." }),
    wait: Schema.optionalKey(
      Schema.Boolean.annotate({ description: "Keep your own run open, as waiting, until the outcome reaches you." }),
    ),
  }),
  output: operations.delegate.output,
  // What the subordinate then does is not ours to vouch for.
  annotations: { destructiveHint: true, openWorldHint: true },
  handler: Effect.fnUntraced(function* (caller, { goal, wait, ...rest }) {
    const park = wait === true && (yield* currentRun(yield* reader, caller)) !== undefined;
    const reply = yield* delegate(principalFor(caller), { ...rest, text: goal, park });
    const waiting = park ? " Your run waits for it." : " You have no open run to park.";
    const next =
      caller.runners.length > 0
        ? "End your turn when you are ready: the outcome comes as a message."
        : "Collect the outcome with read_messages.";
    return { ...reply, message: `${reply.message}${wait ? waiting : ""} ${next}` };
  }),
});

const sendMessage = defineTool({
  name: "send_message",
  description:
    "Stores a message for one of your subordinates, and delivers it. It has arrived only when its state is consumed: repeat the call with the same key and text to see. A message to an idle agent starts a run. Your own lead hears from you through ask_lead, report_progress and your run's answer.",
  input: Schema.Struct({ to: Subordinate, text, key: repeatKey }),
  output: operations.send.output.mapFields(({ id, to, state, sentence }) => ({ id, to, state, sentence })),
  annotations: { destructiveHint: true, openWorldHint: true },
  handler: (caller, input) =>
    Effect.map(send(principalFor(caller), input), ({ id, to, state, sentence }) => ({ id, to, state, sentence })),
});

const cancelRun = defineTool({
  name: "cancel_run",
  description:
    "Asks a subordinate's run to stop, which loses its unfinished work. It is cancelled only when check_delegation says so. Slow is not stalled: look first.",
  input: operations.cancel.input,
  output: operations.cancel.output,
  annotations: { destructiveHint: true, idempotentHint: true },
  handler: (caller, input) => cancel(principalFor(caller), input),
});

const setDirection = defineTool({
  name: "set_direction",
  description:
    "Replaces your standing note to a subordinate, which comes before each of its objectives. An agent that is working is told now. It never replaces or overrides the owner's note.",
  input: Schema.Struct({
    agent: Subordinate,
    text: operations.setProgress.input.fields.text.annotate({ description: "Empty to withdraw your note." }),
  }),
  output: Schema.Struct({ message: Schema.String }),
  annotations: { destructiveHint: true, idempotentHint: true },
  handler: (caller, input) =>
    transact(
      Effect.fnUntraced(function* (tx) {
        const agent = yield* findAgent(tx, principalFor(caller), input.agent);
        if (agent.name === caller.name) return yield* fail("forbidden", "Only your lead sets your direction.");
        // One line, so that no part of it can pass for a note of the owner's.
        const leadDirection = cleanText(input.text, limits.noteCharacters) || undefined;
        const done = `Your direction for ${agent.name} is ${leadDirection ? "set" : "withdrawn"}.`;
        if (leadDirection === agent.leadDirection) return { message: `${done} Nothing changed.` };
        tx.put("agents", agent.name, { ...agent, leadDirection });
        const { driver, offer } = yield* standingOf(tx, agent);
        // A message would open a run for an idle agent, and be the next objective of one that takes no messages.
        if (!driver || offer?.input === "objective") return { message: `${done} It applies from the next objective.` };
        const { id } = storeMessage(tx, agent, {
          id: newMessageId(tx),
          from: caller.name,
          text: leadDirection
            ? `New standing direction from your lead, which never overrides the owner's: ${leadDirection}`
            : "Your lead has withdrawn its standing direction. The owner's, if any, still holds.",
        });
        return { message: `${done} Message ${id} is queued to tell run ${driver.id}.` };
      }),
    ),
});

export const steeringTools: ReadonlyArray<Tool> = [delegateGoal, sendMessage, cancelRun, setDirection];
