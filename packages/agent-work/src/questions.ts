/** What a run asks, and the answers. An answer that was acknowledged reaches the engine, or is seen to be refused. */
import { limits } from "@runwarden/protocol";
import { cleanText, toBody } from "@runwarden/work-report/plain";
import { type Draft, Refusal } from "./decision.ts";
import { fold, parkForWait, record } from "./events.ts";
import { withAwaits } from "./peers.ts";
import { type Answer, awaitsOf, openQuestions, type Question, type Run, withRefusal } from "./run.ts";

interface Asking {
  readonly run: Run;
  readonly question: Question;
}

/** An approval is kept exactly as it would run, for the owner's eyes alone and only while it is open. */
const asStored = (question: Question): Question => {
  if (question.kind === "approval") return question;
  const options = question.options.map((option) => cleanText(option, limits.noteCharacters));
  return { ...question, text: toBody(question.text).text, options };
};

const detailOf = ({ text }: Question): string => cleanText(text, 1_000);

/** A question of an engine's, or of a run that reports for itself. */
export const ask = (draft: Draft, { run, question }: Asking): void => {
  const { id } = question;
  const parked = record(draft, run, { type: "parked", at: draft.now, reason: "human", id, detail: detailOf(question) });
  if (openQuestions(parked).includes(id)) draft.cause({ type: "keep-question", question: asStored(question) });
};

/** The hub holds this question, not the engine. The run waits for the answer as it would for a peer's outcome. */
export const askLead = (draft: Draft, command: Asking & { readonly lead: string | undefined }): undefined | Refusal => {
  const { run, lead } = command;
  const question = asStored(command.question);
  if (!("awaits" in run.place) || run.facts.status !== "running") {
    return new Refusal(`Run ${run.id} is not under way, so it cannot wait for an answer.`);
  }
  const asked = [...(run.asked ?? []), { id: question.id, of: lead, detail: detailOf(question) }];
  if (asked.length > limits.questionsPerRun) {
    return new Refusal(`Run ${run.id} already has ${limits.questionsPerRun} open questions (limit questionsPerRun).`);
  }
  parkForWait(draft, withAwaits(draft, { ...run, asked }, [...awaitsOf(run), question.id]), draft.now);
  draft.cause({ type: "keep-question", question });
  if (lead !== undefined) draft.cause({ type: "pass-question", lead, run, question });
  return undefined;
};

/** An answer that is still in the outbox. */
export interface PendingAnswer extends Answer {
  readonly mayHaveLeft: boolean;
}

interface Answering {
  readonly run: Run;
  readonly question: string | undefined;
  readonly decision: Answer["decision"] | undefined;
  readonly text: string | undefined;
  /** The lead that answers. Undefined for the owner. */
  readonly from: string | undefined;
  readonly pending: ReadonlyArray<PendingAnswer>;
  /** What is stored of the open questions. An older runner tells only their ids. */
  readonly known: ReadonlyArray<Question>;
}

export interface Answered {
  readonly answer: Answer;
  /** The different answer that this one replaced. */
  readonly replaced: Answer | undefined;
  /** Whether it goes to the engine as an order, which the runner may refuse. */
  readonly ordered: boolean;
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

/** Why this answer does not fit its question. */
const misfit = ({ decision, text, from }: Answering, question: Question | undefined): string | undefined => {
  if (question?.kind === "words") {
    return text === undefined && decision !== "deny"
      ? "That question wants words. Answer it with a text, or deny it."
      : undefined;
  }
  if (from !== undefined) return "That is a request for approval, which only the owner may answer.";
  if (decision === undefined) return "That is a request for approval. Answer it with allow or deny.";
  if (decision === "deny") return undefined;
  if (question?.whole === false) return "That request is too long to be shown whole, so it can only be denied.";
  return text === undefined ? undefined : "An approval carries no words. Allow it, and send them as a message.";
};

const otherAnswers = (run: Run, question: string): ReadonlyArray<Answer> =>
  run.answers?.filter((answer) => answer.question !== question) ?? [];

const logAnswer = (draft: Draft, run: Run, { question, ...given }: Answer, by: string | undefined): Run =>
  fold(draft, run, { type: "answered", at: draft.now, id: question, ...given, ...(by !== undefined && { by }) });

const answerAsked = (draft: Draft, run: Run, answer: Answer, from: string | undefined): void => {
  const asked = run.asked?.filter(({ id }) => id !== answer.question);
  const resumed = fold(draft, { ...run, asked }, { type: "resumed", at: draft.now, id: answer.question });
  if (asked?.length || run.place.type === "waiting") parkForWait(draft, resumed, draft.now);
  draft.cause({ type: "forget-question", run: run.id, question: answer.question });
  draft.cause({ type: "pass-answer", run, answer, from });
};

/** The first stored answer stands. A different one replaces it only while it is certainly unsent. */
export const answer = (draft: Draft, command: Answering): Answered | Refusal => {
  const { run, decision = "allow", text } = command;
  const { id, agent, runner } = run;
  const question = questionMeant(run, command.question);
  if (question instanceof Refusal) return question;
  const known = command.known.find((each) => each.id === question);
  if (runner === undefined && !known) return new Refusal(`No runner drives run ${id}. Answer it where it asked.`);
  const fault = misfit(command, known);
  if (fault !== undefined) return new Refusal(fault);

  const given: Answer = { question, decision, ...(text !== undefined && { text }) };
  if (run.asked?.some((each) => each.id === question)) {
    answerAsked(draft, logAnswer(draft, run, given, command.from), given, command.from);
    return { answer: given, replaced: undefined, ordered: false };
  }
  const ordered = runner !== undefined && agent !== undefined;
  const pending = command.pending.find((each) => each.question === question);
  const earlier = pending ?? run.answers?.find((each) => each.question === question);
  if (earlier?.decision === decision && earlier.text === text) return { answer: given, replaced: undefined, ordered };
  if (earlier && pending?.mayHaveLeft !== false) {
    const how = earlier.text === undefined ? earlier.decision : "in other words";
    return new Refusal(`That question was already answered ${how}, which has been sent. To stop run ${id}, cancel it.`);
  }
  const answers = [...otherAnswers(run, question), given];
  logAnswer(draft, { ...withRefusal(run, question), answers }, given, command.from);
  if (ordered) draft.cause({ type: "order", runner, order: { type: "answer", agent, run: id, ...given } });
  return { answer: given, replaced: earlier, ordered };
};

interface RefusedAnswer extends Answer {
  readonly run: Run;
  readonly why: string;
}

/** The question is open again, and carries the cause, unless it was settled in another way meanwhile. */
export const answerRefused = (draft: Draft, { run, question, decision, why }: RefusedAnswer): void => {
  const late = !openQuestions(run).includes(question);
  const refusal = { order: decision, question, why, at: draft.now, late };
  draft.save({ ...withRefusal(run, question, refusal), answers: otherAnswers(run, question) });
};
