/** An open question, whole, and then the command that answers it. */
import type { OpenQuestion } from "@runwarden/protocol/internal";
import { shellWord } from "../command-line/shell-word.ts";
import { behindBar } from "./foreign-text.ts";
import { counted, type Line } from "./output.ts";

const heading = ({ run, kind, text, askedOf }: OpenQuestion): Line => [
  "  ",
  ["yellow", `Run ${run} asks ${askedOf ?? "you"}${kind === "approval" ? " to approve" : ""}`],
  ` (${counted(text.replace(/\n$/, "").split("\n").length, "line")}):`,
];

const answerOperands = ({ kind, whole }: OpenQuestion): string => {
  if (kind === "words") return "--text TEXT";
  return whole ? "allow|deny" : "deny";
};

const whatFollows = (question: OpenQuestion, command: string): Line => {
  const { run, id, answer, answerable } = question;
  if (answer) return [`  The answer${answer.text === null ? ` ${answer.decision}` : ""} is on its way.`];
  if (!answerable) return ["  It can be answered only where it was asked."];
  const words = [command, "answer", shellWord(run), answerOperands(question), `--question=${shellWord(id)}`];
  return ["  ", ["bold", `$ ${words.join(" ")}`]];
};

export const questionLines = (question: OpenQuestion, command: string): Array<Line> => [
  heading(question),
  ...behindBar(question.text, 2),
  ...question.options.flatMap((option, n) => [[`  Option ${n + 1}:`], ...behindBar(option, 2)]),
  ...(question.whole ? [] : [["  It is too long to show whole, so it can only be denied."]]),
  ...(question.refusal === null ? [] : [["  The last answer was refused:"], ...behindBar(question.refusal, 2)]),
  whatFollows(question, command),
];
