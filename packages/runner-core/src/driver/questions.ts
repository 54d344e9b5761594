/** A run's open questions, as the hub is told of them. */
import { limits } from "@runwarden/protocol";
import { cleanText, toBody } from "@runwarden/work-report/plain";
import {
  type EventOf,
  type OpenQuestion,
  type RunState,
  reportEvent,
  reportInstructionIfDue,
  reportUnlogged,
} from "./run-state.ts";

const renamedPrefix = "renamed-";

/** The hub trims an id and limits its length, and must give back exactly the one that it was given. */
const fitsTheHub = (id: string): boolean =>
  id !== "" && id === id.trim() && id.length <= limits.titleCharacters && !id.startsWith(renamedPrefix);

const findQuestion = (run: RunState, engineId: string): OpenQuestion | undefined =>
  [...run.questions.values()].find((question) => question.engineId === engineId);

const idFor = (run: RunState, engineId: string): string => {
  if (fitsTheHub(engineId)) return engineId;
  run.renamedQuestions += 1;
  return findQuestion(run, engineId)?.report.id ?? `${renamedPrefix}${run.instructions}-${run.renamedQuestions}`;
};

export const openQuestion = (run: RunState, question: OpenQuestion): void => {
  const { id } = question.report;
  const { answers } = run.result();
  // An engine may use a closed question's id again.
  if (answers) run.remember({ answers: answers.filter((answer) => answer.question !== id) });
  run.questions.set(id, question);
  reportUnlogged(run);
  run.report(question.report);
};

/** Whoever allows a request must have seen exactly what would run, so an approval is neither masked nor cut. */
export const ask = (run: RunState, event: EventOf<"question">): void => {
  const { kind = "approval", outlastsTurn = false } = event;
  const whole = event.text.length <= limits.messageCharacters;
  const text = kind === "approval" && whole ? event.text : toBody(event.text).text;
  const options = event.options
    ?.slice(0, limits.optionsPerQuestion)
    .map((option) => cleanText(option, limits.noteCharacters));
  const id = idFor(run, event.id);
  const report = { type: "question", run: run.id, id, kind, text, whole, ...(options && { options }) } as const;
  openQuestion(run, { engineId: event.id, report, outlastsTurn });
};

const close = (run: RunState, { report: { id } }: OpenQuestion): void => {
  run.questions.delete(id);
  reportEvent(run, { type: "resumed", id });
  reportInstructionIfDue(run);
};

/** A run's card shows the question that was reported last, which must be one that is still open. */
export const settleQuestion = (run: RunState, engineId: string): void => {
  const question = findQuestion(run, engineId);
  if (!question) return;
  const wasShown = [...run.questions.values()].at(-1) === question;
  close(run, question);
  const newest = [...run.questions.values()].at(-1);
  if (wasShown && newest) run.report(newest.report);
};

/** The turn or the sub-agent that waited for them is over. */
export const settleBlockingQuestions = (run: RunState): void => {
  for (const { engineId, outlastsTurn } of [...run.questions.values()]) {
    if (!outlastsTurn) settleQuestion(run, engineId);
  }
};
