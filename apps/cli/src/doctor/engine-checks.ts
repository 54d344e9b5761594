/** Checks of each agent's program, folder and connectivity. They change nothing, and start no engine. */
import type { Status } from "@runwarden/protocol";
import { type AgentConfig, makeLauncher, readAgents } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import type { Context } from "../command.ts";
import { messageOf } from "../failure.ts";
import { type Finding, fault, fine } from "./finding.ts";

const checkProgram = async (config: AgentConfig, context: Context): Promise<Finding | undefined> => {
  const { name, engine, dir } = config;
  const program = engine === "tmux" ? "tmux" : (config.command?.[0] ?? engine);
  const { engineState, folderMissing } = await makeLauncher(context).readiness(config, program);
  const set = `${context.command} agent set ${name}`;
  if (folderMissing) return fault("engines", `${name}: its folder ${dir} is missing.`, `${set} --dir DIR`);
  if (engineState !== "missing") return undefined;
  return fault("engines", `${name}: ${program} is not installed, or not on PATH.`, `Install it, or: ${set} -- CMD…`);
};

/** This machine's view of an agent comes first, since it knows the program and the folder. */
export const checkEngines = async (context: Context, status: Status | undefined): Promise<Array<Finding>> => {
  const { home, command } = context;
  const local = await Effect.runPromise(readAgents(home)).catch(messageOf);
  if (typeof local === "string") return [fault("engines", local, "Correct that file.")];
  const known = new Map(status?.agents.map((agent) => [agent.name, agent.connectivity]));
  const check = async (name: string): Promise<Finding> => {
    const config = local.find((agent) => agent.name === name);
    const broken = config && (await checkProgram(config, context));
    if (broken) return broken;
    const seen = known.get(name);
    if (!seen && status)
      return fault(
        "engines",
        `${name} is set up here, but the hub does not know it.`,
        `${command} agent add ${name} --engine ${config?.engine} …`,
      );
    if (!seen || seen.canWork) return fine("engines", `${name} ${seen ? "can work" : "has its program and folder"}.`);
    return fault(
      "engines",
      `${name}: ${seen.message}`,
      seen.remedy ?? `Do as that says, then see: ${command} status ${name}`,
    );
  };
  return Promise.all([...new Set([...local.map(({ name }) => name), ...known.keys()])].map(check));
};
