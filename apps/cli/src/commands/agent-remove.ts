import { readAgents, removeAgent } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import { defineCommand, json } from "../command.ts";
import { hasCode } from "../failure.ts";
import { connect } from "../hub-address.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["NAME"],
  flags: { json },
  run: async ({ flags, operands: [agent = ""] }, context) => {
    const runsHere = (await Effect.runPromise(readAgents(context.home))).some(({ name }) => name === agent);
    const done = await connect(context)
      .removeAgent({ agent })
      .catch((error: unknown) => {
        if (runsHere && hasCode(error, "not-found")) return { message: `Removed ${agent} from this machine.` };
        throw error;
      });
    if (runsHere) await Effect.runPromise(removeAgent(context.home, agent));
    return showDone(flags.json, done);
  },
});
