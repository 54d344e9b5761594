/** An open question, whole, above the controls that answer it and no other. */
import type { Input } from "@runwarden/protocol";
import type { OpenQuestion } from "@runwarden/protocol/internal";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { call } from "../session.ts";
import { Action } from "./controls.tsx";
import { Fault } from "./parts.tsx";

const DIFF_HEADER = /^(?:@@|\+\+\+ )/m;
const CHANGED_LINES = /((?:^\+.*\n?)+|(?:^-.*\n?)+)/m;

/** Colour is all that is added: the text stays as it is. */
const withDiffColours = (text: string): ComponentChildren => {
  if (!DIFF_HEADER.test(text)) return text;
  return text.split(CHANGED_LINES).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("+") ? <ins key={index}>{part}</ins> : <del key={index}>{part}</del>;
  });
};

type Reply = Pick<Input<"answer">, "decision" | "text">;

const answering = ({ run, id }: OpenQuestion, reply: Reply) => ({
  subject: `${run} ${id}`,
  perform: () => call("answer", { run, question: id, ...reply }),
});

const Approval = ({ question }: { question: OpenQuestion }): VNode => (
  <>
    {!question.whole && <p class="why">It is too long to show whole, so it can only be denied.</p>}
    <div class="actions">
      {question.whole && <Action label="Allow" kind="primary" {...answering(question, { decision: "allow" })} />}
      <Action label="Deny" {...answering(question, { decision: "deny" })} />
    </div>
  </>
);

interface ControlsProps {
  readonly question: OpenQuestion;
  /** What has been typed. It outlasts the box, so that an answer which is refused need not be typed again. */
  readonly draft: readonly [text: string, setText: (text: string) => void];
}

const Words = ({ question, draft: [text, setText] }: ControlsProps): VNode => {
  return (
    <>
      <div class="actions">
        {[...new Set(question.options)].map((option) => (
          <Action key={option} label={option} {...answering(question, { text: option })} />
        ))}
      </div>
      <textarea
        aria-label="Your answer"
        placeholder={question.options.length > 0 ? "Or answer in your own words" : "Your answer"}
        rows={2}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <div class="actions">
        <Action label="Answer" kind="primary" off={!text.trim()} {...answering(question, { text })} />
        <Action label="Decline" {...answering(question, { decision: "deny" })} />
      </div>
    </>
  );
};

const Controls = ({ question, draft }: ControlsProps): VNode => {
  const { answerable, answer, kind } = question;
  if (!answerable) return <p class="why">It can be answered only where it was asked.</p>;
  if (!answer) return kind === "words" ? <Words question={question} draft={draft} /> : <Approval question={question} />;
  const given = answer.decision === "deny" ? "Denied" : "Allowed";
  return (
    <div class="actions">
      <p class="why">{answer.text ? `Answered “${answer.text}”` : given}; the run has yet to take it.</p>
      {answer.decision === "allow" && (
        <Action label="Deny instead" kind="quiet" {...answering(question, { decision: "deny" })} />
      )}
    </div>
  );
};

const Question = ({ question }: { question: OpenQuestion }): VNode => {
  const { text, kind, askedOf, refusal } = question;
  const draft = useState("");
  const shown = useMemo(() => (kind === "approval" ? withDiffColours(text) : text), [kind, text]);
  return (
    <li class="question">
      {askedOf && <p class="why">Asked of its lead, {askedOf}:</p>}
      <blockquote class={`text ${kind}`}>{shown}</blockquote>
      <Fault text={refusal && `The last answer was refused: ${refusal}`} />
      <Controls question={question} draft={draft} />
    </li>
  );
};

/** The text is part of the key: a question that is asked anew under an old id gets new controls. */
export const Questions = ({ questions }: { questions: ReadonlyArray<OpenQuestion> }): VNode | null =>
  questions.length === 0 ? null : (
    <ul class="questions">
      {questions.map((question) => (
        <Question key={`${question.run} ${question.id} ${question.text}`} question={question} />
      ))}
    </ul>
  );
