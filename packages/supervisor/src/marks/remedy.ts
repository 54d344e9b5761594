import type { Mark } from "@runwarden/work-report/plain/overview";
import { commandLine, shellWord } from "../agents/command-line.ts";

/**
 * The command that takes a mark's action. `detail` is a filing's repository, or the question that is meant when a run
 * has several.
 */
export const remedyFor = (prefix: string, { key, subject, agent, action }: Mark, detail?: string): string => {
  const run = (verb: string, ...operands: ReadonlyArray<string>): string => commandLine(`${prefix} ${verb}`, operands);
  switch (action) {
    case "answer":
      return `${run(action, subject.id)} allow|deny${detail === undefined ? "" : ` --question=${shellWord(detail)}`}`;
    case "cancel":
      return run(action, subject.id);
    case "retry":
      return run(subject.kind === "run" ? action : `${subject.kind}s retry`, subject.id);
    case "consent":
      return run(action, agent ?? "", "github", detail ?? "");
    case "unstick":
      return run(action, agent ?? "");
    case "dismiss":
      return run(action, key);
  }
};
