import { makeLauncher, readAgents, wrapInPty } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  operands: ["NAME"],
  program: "optional",
  flags: {},
  details: "NAME is an agent with the pty engine. A command after -- replaces its own, this once.",
  run: async ({ operands: [agent = ""], program }, { home, env, command }) => {
    const config = (await Effect.runPromise(readAgents(home))).find(({ name }) => name === agent);
    if (config?.engine !== "pty")
      throw new Error(
        `${agent} is not a pty agent of this machine. Add it: ${command} agent add NAME --engine pty -- CMD…`,
      );
    return wrapInPty({
      home,
      agent,
      argv: program.length > 0 ? program : (config.command ?? []),
      dir: config.dir,
      env: makeLauncher({ home, env }).environment(config),
      stdin: process.stdin,
      stdout: process.stdout,
    });
  },
});
