import { attachPlan } from "../attach-plan.ts";
import { defineCommand, json } from "../command.ts";
import { show } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["claude|codex"],
  flags: { json },
  run: async ({ flags, operands: [engine = ""] }, context) => {
    const { detach, file } = attachPlan(engine, context);
    const changed = detach();
    const words = changed ? `Removed Runwarden's hooks from ${file}.` : `${file} has none of Runwarden's hooks.`;
    return show(flags.json, { file, changed }, words);
  },
});
