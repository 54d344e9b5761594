import type { Mark } from "@runwarden/work-report/plain/overview";
import { commandLine, shellWord } from "../agents/command-line.ts";

export interface RemedyDetail {
  /** Of a filing. */
  readonly repository?: string;
  /** The question that is meant, when a run has several. */
  readonly question?: string | undefined;
  readonly kind?: "approval" | "words" | undefined;
  readonly whole?: boolean | undefined;
}

const answerOperands = ({ question, kind, whole }: RemedyDetail): string => {
  const decision = whole === false ? "deny" : "allow|deny";
  return `${kind === "words" ? "--text TEXT" : decision}${question === undefined ? "" : ` --question=${shellWord(question)}`}`;
};

/** The command that takes a mark's action. */
export const remedyFor = (prefix: string, { key, subject, agent, action }: Mark, detail: RemedyDetail = {}): string => {
  const run = (verb: string, ...operands: ReadonlyArray<string>): string => commandLine(`${prefix} ${verb}`, operands);
  switch (action) {
    case "answer":
      return `${run(action, subject.id)} ${answerOperands(detail)}`;
    case "cancel":
      return run(action, subject.id);
    case "retry":
      return run(subject.kind === "run" ? action : `${subject.kind}s retry`, subject.id);
    case "consent":
      return run(action, agent ?? "", "github", detail.repository ?? "");
    case "unstick":
      return run(action, agent ?? "");
    case "dismiss":
      return run(action, key);
  }
};
