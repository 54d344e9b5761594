import { createInterface } from "node:readline/promises";
import { attachPlan } from "../attach-plan.ts";
import { defineCommand, json, toggle } from "../command.ts";
import { say, show } from "../terminal/output.ts";

const agrees = async (): Promise<boolean> => {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt.question("Add them? [y/N] ").catch(() => "");
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
};

export const command = defineCommand({
  operands: ["claude|codex"],
  flags: {
    yes: toggle("Do not ask first. It asks only on a terminal."),
    "dry-run": toggle("Show the change, and make none."),
    json,
  },
  details: "It adds hooks to the engine's settings, and keeps everything else in them.",
  run: async ({ flags, operands: [engine = ""] }, context) => {
    const { apply, file, events, command, attached, note } = attachPlan(engine, context);
    const finish = (changed: boolean, words: string): undefined =>
      show(flags.json, { file, events, command, changed, note }, words);
    if (attached) return finish(false, `Already attached, in ${file}.`);
    if (!flags.json) say(`Hooks for ${file}\n  on:   ${events.join(", ")}\n  run:  ${command}`);
    const asks = process.stdin.isTTY && !flags.yes && !flags.json;
    if (flags["dry-run"] || (asks && !(await agrees()))) return finish(false, "Nothing was changed.");
    return finish(apply(), `Attached. ${note}\nTo undo it: ${context.command} detach ${engine}`);
  },
});
