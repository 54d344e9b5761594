import { existsSync } from "node:fs";
import { addAgent, readAgents, removeAgent } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import { agentFlags, engineOf, hubSettings, localConfig, namesAProgram } from "../agent-flags.ts";
import { defineCommand } from "../command.ts";
import { hasCode, misuse } from "../failure.ts";
import { runnerName, runnerTokenFile } from "../home/identity.ts";
import { connect } from "../hub-address.ts";
import { awaitOffer } from "../offer.ts";
import { type Line, show } from "../terminal/output.ts";
import { agentRows } from "../terminal/status-lines.ts";
import { table } from "../terminal/table.ts";

export const command = defineCommand({
  operands: ["NAME"],
  program: "optional",
  flags: agentFlags,
  details: "The hub gets the name and settings. The program and its folder stay on this machine.",
  run: async ({ flags, operands: [name = ""], program }, context) => {
    const { home, command } = context;
    if (flags.engine === undefined) throw misuse(`Missing --engine. See: ${command} agent add --help`);
    const engine = engineOf(flags.engine);
    if (engine === "none" && namesAProgram(flags, program))
      throw misuse("An agent with the engine none runs by itself, so it takes no --dir, --pane or command.");
    const settings = hubSettings(name, flags);
    const hub = connect(context);
    const runner = flags.runner ?? runnerName(home);
    const isOurs = runner === runnerName(home) || existsSync(runnerTokenFile(home, runner));
    const runsHere = engine !== "none" && (isOurs || namesAProgram(flags, program));
    const config = runsHere ? await localConfig({ name, engine, dir: "." }, flags, program) : undefined;
    // Read first: a file that cannot take the agent must stop this before the hub has it.
    const before = (await Effect.runPromise(readAgents(home))).find((agent) => agent.name === name);

    const done = await hub.putAgent(engine === "none" ? settings : { ...settings, runner }).catch((error: unknown) => {
      // A runner's token says which runner this is, even before that runner has ever started here.
      if (flags.runner === undefined && hasCode(error, "forbidden")) return hub.putAgent(settings);
      throw error;
    });
    if (config) await Effect.runPromise(addAgent(home, { ...config, ...(before?.env && { env: before.env }) }));
    else if (before && engine === "none") await Effect.runPromise(removeAgent(home, name));

    if (config) await awaitOffer(hub, home, name, before !== undefined);
    const { agents } = await hub.status({ agent: name });
    const lines: Array<Line> = [[done.message], ...table(agentRows(agents), "  ")];
    if (engine === "pty") lines.push([`Start it in a terminal: ${command} wrap ${name}`]);
    if (engine !== "none" && !config) lines.push([`Now add it on ${runner} too, where its program is configured.`]);
    return show(flags.json, { ...done, agent: agents[0] }, lines);
  },
});
