/** The owner's answers to what a run asks. An answer that was acknowledged reaches the engine, or is seen to be refused. */
import { type Draft, Refusal } from "./decision.ts";
import { openQuestions, type Run, type Verdict } from "./run.ts";

/** An answer that is still in the outbox. */
export interface PendingAnswer {
  readonly question: string;
  readonly decision: Verdict;
  readonly mayHaveLeft: boolean;
}

interface Answer {
  readonly run: Run;
  readonly question: string | undefined;
  readonly decision: Verdict;
  readonly pending: ReadonlyArray<PendingAnswer>;
}

export interface Answered {
  readonly question: string;
  /** The answer that this one replaced, or repeats. */
  readonly earlier: Verdict | undefined;
}

const questionMeant = (run: Run, named: string | undefined): string | Refusal => {
  const open = openQuestions(run);
  const question = named ?? open[0];
  if (question === undefined || !open.includes(question)) {
    return new Refusal(`Run ${run.id} has no ${named === undefined ? "" : "such "}open question.`);
  }
  if (named === undefined && open.length > 1) {
    return new Refusal(`Run ${run.id} has several open questions. Name one: ${JSON.stringify(open)}.`);
  }
  return question;
};

const otherAnswers = (run: Run, question: string): NonNullable<Run["answers"]> =>
  run.answers?.filter((answer) => answer.question !== question) ?? [];

/** The first stored answer stands. A different one replaces it only while it is certainly unsent. */
export const answer = (draft: Draft, command: Answer): Answered | Refusal => {
  const { run, decision } = command;
  const { id, agent, runner } = run;
  if (runner === undefined || agent === undefined) {
    return new Refusal(`No runner drives run ${id}. Answer it where it asked.`);
  }
  const question = questionMeant(run, command.question);
  if (question instanceof Refusal) return question;
  const pending = command.pending.find((each) => each.question === question);
  const earlier = (pending ?? run.answers?.find((each) => each.question === question))?.decision;
  if (earlier === decision) return { question, earlier };
  if (earlier !== undefined && pending?.mayHaveLeft !== false) {
    return new Refusal(
      `That question was already answered ${earlier}, which has been sent. To stop run ${id}, cancel it.`,
    );
  }
  const refused = run.refused?.question === question ? undefined : run.refused;
  draft.save({ ...run, refused, answers: [...otherAnswers(run, question), { question, decision }] });
  draft.cause({ type: "order", runner, order: { type: "answer", agent, run: id, question, decision } });
  return { question, earlier };
};

interface RefusedAnswer {
  readonly run: Run;
  readonly question: string;
  readonly decision: Verdict;
  readonly why: string;
}

/** The question is open again, and carries the cause. */
export const answerRefused = (draft: Draft, { run, question, decision, why }: RefusedAnswer): void => {
  if (!openQuestions(run).includes(question)) return;
  const refused = { order: decision, question, why, at: draft.now };
  draft.save({ ...run, refused, answers: otherAnswers(run, question) });
};
