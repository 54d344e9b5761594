import { basename } from "node:path";
import { parseArgs } from "node:util";
import type { Fields } from "../stdio/json.ts";

const options = {
  sandbox: { type: "string", short: "s" },
  "ask-for-approval": { type: "string", short: "a" },
  model: { type: "string", short: "m" },
} as const;

/**
 * `codex --sandbox read-only app-server` accepts the flag and ignores it, which would leave the agent looser than its
 * owner asked. So such flags are passed again as the thread's settings. Those of a wrapper, before `codex`, are not.
 */
export const settingsInFlags = (argv: ReadonlyArray<string>): Fields => {
  const program = argv.findIndex((word) => basename(word).startsWith("codex"));
  const { values } = parseArgs({ args: argv.slice(program + 1), options, strict: false });
  return { sandbox: values.sandbox, approvalPolicy: values["ask-for-approval"], model: values.model };
};
