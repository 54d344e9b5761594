/** What an engine's hooks run. The engine waits for them, so nothing heavy is imported here. */

import { text } from "node:stream/consumers";
import { answerStopHook, forwardHook } from "@runwarden/runner/hook";
import { type Command, defineCommand, oneOf, option } from "../command-line/command.ts";
import { exitCodes, isPassing, messageOf } from "../command-line/failure.ts";
import { boundedStdin } from "../command-line/input.ts";
import { connect } from "../hub/address.ts";
import { sayJson, warn } from "../terminal/output.ts";

export const hookCommand = defineCommand({
  operands: ["claude|codex"],
  flags: { agent: option("NAME", "Whose engine this is. Default: found from its terminal.") },
  details: "It reads the hook's payload from standard input, prints nothing, and succeeds even if no runner listens.",
  run: async ({ flags: { agent }, operands: [word = ""] }, { home, env }) => {
    await forwardHook({
      home,
      env,
      agent,
      engine: oneOf("The engine", word, ["claude", "codex"]),
      stdin: boundedStdin(),
    });
  },
});

const hubTimeoutMs = 5_000;

const hook = defineCommand({
  flags: { as: option("NAME", "The lead whose reply this is. Default: the token's own reach.") },
  details: "It reads the hook's payload from standard input. When the hub cannot be asked, it lets the reply stand.",
  run: async ({ flags: { as: agent } }, context) => {
    const answer = await answerStopHook(JSON.parse(await text(boundedStdin())), (reply) =>
      connect(context, hubTimeoutMs).checkClaims({ agent, text: reply }),
    );
    if (answer.decision) sayJson(answer);
  },
});

/** Claude Code takes exit code 2, which elsewhere means a misuse, as an order not to stop. */
export const hookStopCommand: Command = (call, context) =>
  hook(call, context).catch((error: unknown) => {
    warn(`The reply was not checked. ${messageOf(error)}`);
    return isPassing(error) ? exitCodes.ok : exitCodes.error;
  });
