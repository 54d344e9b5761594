/** Carries out `answer`: to the engine that waits for it, or as a message to one that went on. */
import type { Command } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import { quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import type { Result } from "../spool/results.ts";
import { done, note, refused, retry } from "../wording.ts";
import type { AgentState } from "./agent-state.ts";
import { wasWritten } from "./cascade.ts";
import { callEngine } from "./context.ts";
import { prompt } from "./prompt.ts";
import { settleQuestion } from "./questions.ts";
import { holdReason, type OpenQuestion, type RunState } from "./run-state.ts";

export type AnswerCommand = Extract<Command, { type: "answer" }>;

const answerWithinMs = 5_000;
const notOpen = refused("that question is no longer open");

const answersKept = 64;

export const wasTaken = ({ answers = [] }: Result, command: AnswerCommand): boolean =>
  answers.some(({ question, decision }) => question === command.question && decision === command.decision);

const noteTaken = (run: RunState, { question, decision }: AnswerCommand): void =>
  run.remember({ answers: [...(run.result().answers ?? []), { question, decision }].slice(-answersKept) });

const answerInWords = ({ report }: OpenQuestion, { decision, text }: AnswerCommand): string => {
  const question = `your question ${quote(report.text, 1_000)}`;
  if (decision === "deny") return `[Runwarden] The person declined to answer ${question}.`;
  if (text === undefined) return `[Runwarden] The person answered yes to ${question}.`;
  return `${text}\n\n[Runwarden] That is the answer to ${question}.`;
};

const sendAsMessage = Effect.fnUntraced(function* (
  state: AgentState,
  run: RunState,
  question: OpenQuestion,
  command: AnswerCommand,
) {
  if (wasTaken(run.result(), command)) return done;
  if (state.run() !== run || run.questions.get(command.question) !== question) return notOpen;
  const held = holdReason(run, state.engine.input !== "terminal", state.clocks());
  if (held !== undefined) return retry(held);
  const message = { id: `answer-${state.context.randomId()}`, text: answerInWords(question, command) };
  const result = yield* prompt(state, run, message, () => {
    noteTaken(run, command);
    run.answered.set(message.id, question);
    settleQuestion(run, question.engineId);
  });
  return wasWritten(result) ? done : { outcome: result.outcome, why: result.why ?? "it could not be written" };
});

const giveToEngine = Effect.fnUntraced(
  function* (state: AgentState, run: RunState, question: OpenQuestion, command: AnswerCommand) {
    const { engineId } = question;
    const { decision, text } = command;
    const session = state.slot.current();
    const taken = yield* callEngine(async () => session?.answer?.(engineId, decision, text), answerWithinMs);
    if (typeof taken === "object") return refused(note(taken.refused));
    if (!taken) return refused("the engine did not take the answer; give it where the agent runs");
    // The engine may have settled it already, and even asked another under the same id.
    const open = run.questions.get(command.question);
    if (open && open !== question) return done;
    noteTaken(run, command);
    if (state.run() === run) state.onEvent({ type: "question_settled", id: engineId });
    return done;
  },
  Effect.catch((why) => Effect.succeed<CommandResult>({ outcome: "unknown", why })),
);

export const answer = (state: AgentState, command: AnswerCommand): Effect.Effect<CommandResult> => {
  const run = state.run();
  const question = run?.questions.get(command.question);
  if (!run || !question) return Effect.succeed(notOpen);
  const { kind, whole } = question.report;
  if (kind === "approval" && !whole && command.decision === "allow") {
    return Effect.succeed(refused("that request is too long to be shown whole, so it can only be denied"));
  }
  if (question.outlastsTurn) return state.exclusively(sendAsMessage(state, run, question, command));
  return giveToEngine(state, run, question, command);
};
