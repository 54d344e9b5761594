import { addAgent, readAgents, removeAgent } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import { agentFlags, engineOf, hubSettings, localConfig, namesAProgram } from "../agent-flags.ts";
import { defineCommand } from "../command.ts";
import { misuse } from "../failure.ts";
import { connect } from "../hub-address.ts";
import { awaitOffer } from "../offer.ts";
import { showDone } from "../terminal/output.ts";

export const command = defineCommand({
  operands: ["NAME"],
  program: "optional",
  flags: agentFlags,
  details: 'What is left out stays. An empty value clears, as in --pin "". The budget flags replace the whole budget.',
  run: async ({ flags, operands: [name = ""], program }, context) => {
    const { home, command } = context;
    const settings = hubSettings(name, flags);
    const changesProgram = namesAProgram(flags, program);
    if (Object.keys(settings).length === 1 && !changesProgram)
      throw misuse(`Nothing to change. See: ${command} agent set --help`);
    const before = (await Effect.runPromise(readAgents(home))).find((agent) => agent.name === name);
    if (!before && changesProgram)
      throw new Error(`${name} has no program on this machine. Change it where it runs, or use: ${command} agent add`);
    const engine = flags.engine === undefined ? before?.engine : engineOf(flags.engine);
    const config =
      before && engine && engine !== "none" ? await localConfig({ ...before, engine }, flags, program) : undefined;

    const hub = connect(context);
    const done = await hub.putAgent(settings);
    if (config) await Effect.runPromise(addAgent(home, config));
    else if (before) await Effect.runPromise(removeAgent(home, name));
    if (config) await awaitOffer(hub, home, name, true);
    return showDone(flags.json, done);
  },
});
