/** Carries out `answer`: to the engine that waits for it, or as a message to one that went on. */
import type { Command, CommandResult } from "@runwarden/protocol";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { done, note, refused, retry } from "../wording.ts";
import type { AgentState } from "./agent-state.ts";
import { wasWritten } from "./cascade.ts";
import { callEngine } from "./context.ts";
import { prompt } from "./prompt.ts";
import { settleQuestion } from "./questions.ts";
import { holdReason, type OpenQuestion } from "./run-state.ts";

export type AnswerCommand = Extract<Command, { type: "answer" }>;

const answerWithinMs = 5_000;
const notOpen = refused("that question is no longer open");

const answerInWords = ({ report }: OpenQuestion, { decision, text }: AnswerCommand): string => {
  const question = `your question ${quote(report.text, 1_000)}`;
  if (decision === "deny") return `[Runwarden] The person declined to answer ${question}.`;
  if (text === undefined) return `[Runwarden] The person answered yes to ${question}.`;
  return `${text}\n\n[Runwarden] That is the answer to ${question}.`;
};

const sendAsMessage = Effect.fnUntraced(function* (state: AgentState, question: OpenQuestion, command: AnswerCommand) {
  const run = state.run();
  if (run?.questions.get(command.question) !== question) return notOpen;
  const held = holdReason(run, state.engine.input !== "terminal", state.clocks());
  if (held !== undefined) return retry(held);
  const message = { id: `answer-${state.context.randomId()}`, text: answerInWords(question, command) };
  const result = yield* prompt(state, run, message, () => {
    run.answered.set(message.id, question);
    settleQuestion(run, question.engineId);
  });
  return wasWritten(result) ? done : { outcome: result.outcome, why: result.why ?? "it could not be written" };
});

const giveToEngine = Effect.fnUntraced(
  function* (state: AgentState, { engineId }: OpenQuestion, { decision, text }: AnswerCommand) {
    const session = state.slot.current();
    const taken = yield* callEngine(async () => session?.answer?.(engineId, decision, text), answerWithinMs);
    if (typeof taken === "object") return refused(note(taken.refused));
    if (!taken) return refused("the engine did not take the answer; give it where the agent runs");
    state.onEvent({ type: "question_settled", id: engineId });
    return done;
  },
  Effect.catch((why) => Effect.succeed<CommandResult>({ outcome: "unknown", why })),
);

export const answer = (state: AgentState, command: AnswerCommand): Effect.Effect<CommandResult> => {
  const question = state.run()?.questions.get(command.question);
  if (!question) return Effect.succeed(notOpen);
  const { kind, whole } = question.report;
  if (kind === "approval" && !whole && command.decision === "allow") {
    return Effect.succeed(refused("that request is too long to be shown whole, so it can only be denied"));
  }
  if (question.outlastsTurn) return state.exclusively(sendAsMessage(state, question, command));
  return giveToEngine(state, question, command);
};
