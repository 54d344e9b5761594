/** Checks of the hub, the agents and the hooks. They change nothing, and start no engine. */
import type { Status } from "@runwarden/protocol";
import { type AgentConfig, isAttached, makeLauncher, readAgents } from "@runwarden/runner";
import * as Effect from "effect/Effect";
import { attachPlan, hookEngines } from "../attach-plan.ts";
import type { Context } from "../command.ts";
import { hasCode, isPassing, messageOf } from "../failure.ts";
import { connect, remoteHub } from "../hub-address.ts";
import { type Finding, fault, fine } from "./finding.ts";

export const checkHub = async (context: Context): Promise<{ status?: Status; findings: Array<Finding> }> => {
  const { command, env } = context;
  try {
    const status = await connect(context, 5_000).status({});
    return { status, findings: [fine("hub", "It answers."), fine("tokens", "The hub accepts this token.")] };
  } catch (error) {
    if (hasCode(error, "forbidden")) return { findings: [fine("tokens", "The hub knows this token.")] };
    if (hasCode(error, "usage"))
      return { findings: [fault("hub", messageOf(error), "Correct or unset RUNWARDEN_URL.")] };
    if (isPassing(error))
      return { findings: [fault("hub", messageOf(error), remoteHub(context) ? "Start that hub." : `${command} up`)] };
    const fix =
      env.RUNWARDEN_TOKEN || env.RUNWARDEN_URL
        ? `Set RUNWARDEN_TOKEN to a new token, made on the hub's machine: ${command} token create owner NAME`
        : "Restart the hub, which adopts the token in its home.";
    return { findings: [fault("tokens", messageOf(error), fix)] };
  }
};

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

/** Only the settings of an engine that this home was attached to are read. */
export const checkHooks = (context: Context): Array<Finding> =>
  hookEngines
    .filter((engine) => isAttached(context.home, engine))
    .map((engine) => {
      const attach = `${context.command} attach ${engine}`;
      try {
        const { attached, file } = attachPlan(engine, context);
        if (attached) return fine("hooks", `${engine} is attached, in ${file}.`);
        return fault("hooks", `The hooks in ${file} are missing, or run another copy of Runwarden.`, attach);
      } catch (error) {
        return fault("hooks", messageOf(error), `Correct that file, then: ${attach}`);
      }
    });
