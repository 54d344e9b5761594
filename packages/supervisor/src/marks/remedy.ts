import type { Mark } from "@runwarden/work-report/plain/overview";
import { commandLine } from "../command-line.ts";

/** The command that takes a mark's action. `repository` is that of a filing. */
export const remedyFor = (prefix: string, { key, subject, agent, action }: Mark, repository = ""): string => {
  const run = (verb: string, ...operands: ReadonlyArray<string>): string => commandLine(`${prefix} ${verb}`, operands);
  switch (action) {
    case "answer":
      return `${run(action, subject.id)} allow|deny`;
    case "cancel":
      return run(action, subject.id);
    case "retry":
      return run(`${subject.kind}s retry`, subject.id);
    case "consent":
      return run(action, agent ?? "", "github", repository);
    case "unstick":
      return run(action, agent ?? "");
    case "dismiss":
      return run(action, key);
  }
};
